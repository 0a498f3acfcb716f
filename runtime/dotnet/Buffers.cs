using System;

namespace Cine
{
    /// <summary>Asks a function how much room it needs, and then has it fill that.</summary>
    internal static unsafe class Buffers
    {
        internal delegate Status ByteFiller(IntPtr handle, void* buffer, UIntPtr capacity, UIntPtr* written);

        internal delegate Status ListFiller<TItem>(IntPtr handle, TItem* items, uint capacity, uint* count)
            where TItem : unmanaged;

        internal static byte[] TakeBytes(ByteFiller fill, IntPtr handle)
        {
            UIntPtr size = UIntPtr.Zero;
            CheckSizing(fill(handle, null, UIntPtr.Zero, &size));
            var bytes = new byte[(long)size];
            fixed (byte* buffer = bytes) CineException.Check(fill(handle, buffer, size, &size));
            return bytes;
        }

        internal static TItem[] TakeList<TItem>(ListFiller<TItem> fill, IntPtr handle) where TItem : unmanaged
        {
            uint count = 0;
            CheckSizing(fill(handle, null, 0, &count));
            var items = new TItem[count];
            fixed (TItem* buffer = items) CineException.Check(fill(handle, buffer, count, &count));
            Array.Resize(ref items, (int)count);
            return items;
        }

        private static void CheckSizing(Status status)
        {
            if (status != Status.Memory) CineException.Check(status);
        }
    }
}
