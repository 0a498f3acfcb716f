using System;
using System.Linq;

namespace Cine
{
    /// <summary>The story's variables, which last from one play to the next.</summary>
    public sealed unsafe partial class Store : Handle
    {
        public Store(params Pack[] packs) : base(packs.Sum(pack => (long)Native.cine_store_size(pack.Pointer)))
        {
            IntPtr store;
            Adopt(Native.cine_store_create((void*)Memory, (UIntPtr)Size, &store), store);
            foreach (Pack pack in packs) Adopt(Native.cine_store_add(store, pack.Pointer), store);
        }

        /// <summary>Takes a saved state, and gives the names of the values that no longer fit the story.</summary>
        public string[] Restore(ReadOnlySpan<byte> snapshot)
        {
            // No save has more names than bytes.
            var names = new Utf8Text[snapshot.Length];
            uint count = 0;
            fixed (byte* bytes = snapshot)
            fixed (Utf8Text* dropped = names)
            {
                CineException.Check(Native.cine_store_restore(
                    Pointer, bytes, (UIntPtr)snapshot.Length, (byte**)dropped, (uint)names.Length, &count));
                return names.Take((int)count).Select(name => name.ToString()).ToArray();
            }
        }
    }
}
