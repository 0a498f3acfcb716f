using System;

namespace Cine
{
    /// <summary>Decides which of a rig's cameras shows. It is for one thread at a time.</summary>
    public sealed unsafe partial class Director : Handle
    {
        /// <summary>Makes one with room for so many open requests.</summary>
        public Director(Asset rig, World? world = null, uint requests = 32) : base((long)Native.cine_director_size(rig.Pointer, requests))
        {
            IntPtr director;
            var functions = (WorldFunctions*)(world?.Pointer ?? IntPtr.Zero);
            Adopt(Native.cine_director_create((void*)Memory, (UIntPtr)Size, rig.Pointer, requests, functions, &director), director);
            Use(rig.Pack);
            Use(world);
        }

        /// <summary>Does what a player's event asks of the camera. Returns false if it cannot.</summary>
        public bool Follow(PlayEvent played)
        {
            // The director goes on reading a track after the call, so it keeps the track's pack.
            if (played.Kind == EventKind.Camera && played.Camera.Op == CameraOp.PlayTrack) Use(played.Asset.Pack);
            return FollowUnkept(played);
        }

        /// <summary>Cuts a camera to the start of a track, which is by default the first of its asset, and rides it.</summary>
        public void PlayTrack(string view, Asset source, string? path = null)
        {
            Use(source.Pack);
            PlayTrackUnkept(view, source, path);
        }

        /// <summary>The six cameras that it would choose from for a conversation.</summary>
        public Candidate[] Candidates(Who speaker, Who listener)
        {
            var all = new Candidate[6];
            fixed (Candidate* first = all) CineException.Check(Native.cine_director_candidates(Pointer, &speaker, &listener, first));
            return all;
        }

        /// <summary>Takes what <see cref="Save"/> gave, with the assets whose tracks it may have been riding.</summary>
        /// <returns>Whether it is exact.</returns>
        public bool Restore(ReadOnlySpan<byte> snapshot, params Asset[] sources)
        {
            foreach (Asset source in sources) Use(source.Pack);
            var restored = new Restored { size = (uint)sizeof(Restored) };
            fixed (byte* bytes = snapshot)
            fixed (IntPtr* assets = Array.ConvertAll(sources, source => source.Pointer))
            {
                CineException.Check(Native.cine_director_restore(
                    Pointer, bytes, (UIntPtr)snapshot.Length, assets, (uint)sources.Length, &restored));
            }
            return restored.Exact;
        }
    }

    public unsafe partial struct CameraRequest
    {
        /// <summary>A request for a camera with every default. One that is made with `new` never shows.</summary>
        public static CameraRequest For(string view)
        {
            var request = new CameraRequest { size = (uint)sizeof(CameraRequest) };
            CineException.Check(Native.cine_request_init(&request, null));
            request.View = Utf8Text.Intern(view);
            return request;
        }
    }
}
