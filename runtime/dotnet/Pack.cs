using System;
using System.Collections.Generic;

namespace Cine
{
    /// <summary>A verified copy of a .cine file. Players on any threads may share it.</summary>
    public sealed unsafe partial class Pack : Handle
    {
        private static readonly List<Pack> open = new List<Pack>();

        public Pack(ReadOnlySpan<byte> file) : base(file.Length)
        {
            file.CopyTo(new Span<byte>((void*)Memory, file.Length));
            IntPtr pack;
            Adopt(Native.cine_pack_open((void*)Memory, (UIntPtr)file.Length, &pack), pack);
            lock (open) open.Add(this);
        }

        /// <summary>As <see cref="Find"/>, but a missing asset is an error.</summary>
        public Asset this[string id] => Find(id) ?? throw new KeyNotFoundException($"The pack has no asset with the id \"{id}\".");

        /// <summary>The pack that an asset points into.</summary>
        internal static Pack Around(IntPtr asset)
        {
            lock (open)
            {
                foreach (Pack pack in open)
                {
                    if ((ulong)((long)asset - (long)pack.Memory) < (ulong)pack.Size) return pack;
                }
            }
            throw new ObjectDisposedException(nameof(Pack));
        }

        private protected override void BeforeFreeing()
        {
            lock (open) open.Remove(this);
        }
    }

    /// <summary>A scene, a cue sheet, a dialogue, a rig or a track, within its pack.</summary>
    public readonly partial struct Asset
    {
        private readonly IntPtr pointer;

        internal Asset(IntPtr pointer)
        {
            this.pointer = pointer;
            Pack = Pack.Around(pointer);
        }

        internal Pack Pack { get; }

        internal IntPtr Pointer => Pack is { IsFreed: false } ? pointer : throw new ObjectDisposedException(nameof(Pack));

        /// <summary>Whether both are one asset, in one language.</summary>
        public bool Is(Asset other) => pointer == other.pointer;

        internal static Asset? At(IntPtr pointer) => pointer == IntPtr.Zero ? null : new Asset(pointer);
    }
}
