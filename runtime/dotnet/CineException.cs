using System;
using System.Runtime.ExceptionServices;

namespace Cine
{
    /// <summary>A call that the runtime has refused.</summary>
    public sealed unsafe class CineException : Exception
    {
        [ThreadStatic]
        private static ExceptionDispatchInfo? callbackFailure;

        internal CineException(Status status) : base(new Utf8Text(Native.cine_status_text(status)).ToString())
        {
            Status = status;
        }

        public Status Status { get; }

        /// <summary>An exception must not pass through the runtime, so it waits until the call has returned.</summary>
        internal static void Postpone(Exception failure) => callbackFailure ??= ExceptionDispatchInfo.Capture(failure);

        /// <summary>Passes on a call's result, unless a function of the world has thrown during it.</summary>
        internal static TResult After<TResult>(TResult result)
        {
            ExceptionDispatchInfo? failure = callbackFailure;
            callbackFailure = null;
            failure?.Throw();
            return result;
        }

        internal static void Check(Status status)
        {
            if (After(status) != Status.Ok) throw new CineException(status);
        }

        /// <summary>Gives false where there was nothing to find or to do, and throws for any other failure.</summary>
        internal static bool Found(Status status)
        {
            if (After(status) is Status.NotFound or Status.State) return false;
            Check(status);
            return true;
        }
    }
}
