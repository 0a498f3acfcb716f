using System;
using System.Collections.Generic;

namespace Cine
{
    /// <summary>Plays one scene, cue sheet or dialogue. It is for one thread at a time.</summary>
    public sealed unsafe partial class Player : Handle
    {
        /// <summary>For Text, Span and Insert, in place of an option's index: the line or the prompt.</summary>
        public const int MainText = -1;

        /// <summary>Likewise, the speaker's name.</summary>
        public const int SpeakerText = -2;

        private Store? usedStore;

        public Player(Asset asset, World? world = null, Store? store = null) : base((long)Native.cine_player_size(asset.Pointer))
        {
            IntPtr player;
            var functions = (WorldFunctions*)(world?.Pointer ?? IntPtr.Zero);
            Adopt(Native.cine_player_create((void*)Memory, (UIntPtr)Size, asset.Pointer, functions, &player), player);
            Use(asset.Pack);
            Use(world);
            if (store != null) UseStore(store);
        }

        /// <summary>Makes each later play take its variables from the store, and write its changes there.</summary>
        public void UseStore(Store? store)
        {
            CineException.Check(Native.cine_player_use_store(Pointer, store?.Pointer ?? IntPtr.Zero));
            Use(store);
            if (store != usedStore) StopUsing(usedStore);
            usedStore = store;
        }

        /// <summary>Takes what <see cref="Save"/> gave. On failure the player is unchanged.</summary>
        /// <returns>Whether it is exact, and else the node that the play resumes at.</returns>
        public (bool IsExact, string Node) Restore(ReadOnlySpan<byte> snapshot)
        {
            var restored = new Restored { size = (uint)sizeof(Restored) };
            fixed (byte* bytes = snapshot)
            {
                CineException.Check(Native.cine_player_restore(Pointer, bytes, (UIntPtr)snapshot.Length, &restored));
                return (restored.Exact, restored.Node.ToString());
            }
        }
    }

    public partial struct PlayEvent
    {
        private readonly InvalidOperationException Lacks(string details) =>
            new InvalidOperationException($"An event of kind {Kind} has no {details}.");
    }

    public partial struct Who
    {
        /// <summary>An index that refers to nothing.</summary>
        public const uint None = uint.MaxValue;

        public static Who Named(string id) => new Who { Index = None, Id = Utf8Text.Intern(id) };
    }

    public unsafe partial struct CommandDetails
    {
        /// <summary>The command's name, and then its arguments.</summary>
        public readonly string[] Words()
        {
            var words = new List<string>();
            fixed (byte* command = Text.Bytes, word = new byte[Text.Bytes.Length + 1])
            {
                var capacity = (UIntPtr)(Text.Bytes.Length + 1);
                while (Native.cine_command_word(command, (uint)words.Count, word, capacity) == Status.Ok)
                    words.Add(new Utf8Text(word).ToString());
            }
            return words.ToArray();
        }
    }
}
