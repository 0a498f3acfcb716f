using System;
using System.Runtime.InteropServices;

namespace Cine
{
    /// <summary>Unity's ahead-of-time compiler knows the functions that C may call by an attribute of this name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature)
        {
            Signature = signature;
        }

        public Type Signature { get; }
    }

    // What the runtime calls. The delegates are in static fields, so that they are never collected.
    public sealed unsafe partial class World
    {
        private static readonly GroundCallback groundCallback = OnGround;
        private static readonly FlagCallback flagCallback = OnFlag;
        private static readonly SweepCallback sweepCallback = OnSweep;
        private static readonly NavigateCallback navigateCallback = OnNavigate;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double GroundCallback(IntPtr user, double x, double z, long time);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int FlagCallback(IntPtr user, byte* name);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate double SweepCallback(IntPtr user, Vec3* from, Vec3* to, double radius, long time);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte NavigateCallback(IntPtr user, Who* who, Vec3* spot);

        private static World Of(IntPtr user) => (World)GCHandle.FromIntPtr(user).Target;

        private static TResult Failed<TResult>(Exception failure, TResult answer)
        {
            CineException.Postpone(failure);
            return answer;
        }

        [MonoPInvokeCallback(typeof(GroundCallback))]
        private static double OnGround(IntPtr user, double x, double z, long time)
        {
            try
            {
                return Of(user).ground!(x, z, new Flicks(time));
            }
            catch (Exception failure)
            {
                return Failed(failure, 0.0);
            }
        }

        [MonoPInvokeCallback(typeof(FlagCallback))]
        private static int OnFlag(IntPtr user, byte* name)
        {
            try
            {
                return Of(user).flag!(new Utf8Text(name));
            }
            catch (Exception failure)
            {
                return Failed(failure, 0);
            }
        }

        [MonoPInvokeCallback(typeof(SweepCallback))]
        private static double OnSweep(IntPtr user, Vec3* from, Vec3* to, double radius, long time)
        {
            try
            {
                return Of(user).sweep!(*from, *to, radius, new Flicks(time));
            }
            catch (Exception failure)
            {
                return Failed(failure, 1.0);
            }
        }

        [MonoPInvokeCallback(typeof(NavigateCallback))]
        private static byte OnNavigate(IntPtr user, Who* who, Vec3* spot)
        {
            try
            {
                Vec3? reached = Of(user).navigate!(*who, *spot);
                *spot = reached ?? *spot;
                return reached.HasValue ? (byte)1 : (byte)0;
            }
            catch (Exception failure)
            {
                return Failed(failure, (byte)1);
            }
        }
    }
}
