using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Cine
{
    /// <summary>
    /// Owns native memory, which lasts until it and every handle that uses it have been disposed, in any order. There
    /// is no finalizer, as the collector cannot see the texts and assets that point into that memory.
    /// </summary>
    public abstract class Handle : IDisposable
    {
        private readonly List<Handle> used = new List<Handle>();
        private IntPtr pointer;
        private int users = 1;
        private int disposals;

        private protected Handle(long size)
        {
            Size = size;
            Memory = Marshal.AllocHGlobal(new IntPtr(Math.Max(size, 1)));
        }

        internal IntPtr Memory { get; }

        internal long Size { get; }

        internal bool IsFreed => users == 0;

        /// <summary>The C API's pointer.</summary>
        internal IntPtr Pointer => disposals == 0 ? pointer : throw new ObjectDisposedException(GetType().Name);

        public void Dispose()
        {
            if (Interlocked.Exchange(ref disposals, 1) == 0) Release();
            GC.SuppressFinalize(this);
        }

        /// <summary>Takes the result of the call that made the handle.</summary>
        private protected void Adopt(Status status, IntPtr created)
        {
            pointer = created;
            try
            {
                CineException.Check(status);
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        /// <summary>Keeps another handle's memory for as long as this one's.</summary>
        private protected void Use(Handle? other)
        {
            if (other == null || used.Contains(other)) return;
            Interlocked.Increment(ref other.users);
            used.Add(other);
        }

        private protected void StopUsing(Handle? other)
        {
            if (other != null && used.Remove(other)) other.Release();
        }

        private protected virtual void BeforeFreeing()
        {
        }

        private void Release()
        {
            if (Interlocked.Decrement(ref users) > 0) return;
            BeforeFreeing();
            Marshal.FreeHGlobal(Memory);
            foreach (Handle other in used) other.Release();
        }
    }
}
