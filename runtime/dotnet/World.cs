using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Cine
{
    /// <summary>The ground's height.</summary>
    public delegate double GroundFunction(double x, double z, Flicks time);

    /// <summary>A story flag, when a play starts. False is 0.</summary>
    public delegate int FlagFunction(Utf8Text name);

    /// <summary>How much of the way, from 0 to 1, a sphere gets before it hits the scenery.</summary>
    public delegate double SweepFunction(Vec3 from, Vec3 to, double radius, Flicks time);

    /// <summary>Where near the spot someone can stand, if anywhere.</summary>
    public delegate Vec3? NavigateFunction(Who who, Vec3 spot);

    /// <summary>
    /// The game, as players and directors see it. A member who has not been placed is where the content puts them.
    /// None of its functions may call cine.
    /// </summary>
    public sealed unsafe partial class World : Handle
    {
        private readonly GroundFunction? ground;
        private readonly FlagFunction? flag;
        private readonly SweepFunction? sweep;
        private readonly NavigateFunction? navigate;
        private readonly Dictionary<string, int> indexes = new Dictionary<string, int>();
        private readonly Cast* cast;
        private GCHandle self;

        public World(GroundFunction? ground = null, FlagFunction? flag = null, SweepFunction? sweep = null, NavigateFunction? navigate = null)
            : base(sizeof(WorldFunctions) + sizeof(Cast))
        {
            (this.ground, this.flag, this.sweep, this.navigate) = (ground, flag, sweep, navigate);
            self = GCHandle.Alloc(this);
            cast = (Cast*)(Memory + sizeof(WorldFunctions));
            *cast = new Cast { Members = (Presence*)Marshal.AllocHGlobal(sizeof(Presence)) };
            *(WorldFunctions*)Memory = new WorldFunctions
            {
                size = (uint)sizeof(WorldFunctions),
                User = (void*)GCHandle.ToIntPtr(self),
                Ground = ground != null ? Marshal.GetFunctionPointerForDelegate(groundCallback) : IntPtr.Zero,
                Flag = flag != null ? Marshal.GetFunctionPointerForDelegate(flagCallback) : IntPtr.Zero,
                SweepBetween = sweep != null ? Marshal.GetFunctionPointerForDelegate(sweepCallback) : IntPtr.Zero,
                Navigate = navigate != null ? Marshal.GetFunctionPointerForDelegate(navigateCallback) : IntPtr.Zero,
                Cast = cast,
            };
            Adopt(Status.Ok, Memory);
        }

        /// <summary>Says where a member's feet are, and which way it faces.</summary>
        public void Place(string id, Stance stance)
        {
            Presence* member = EntryOf(id);
            member->Stance = stance;
            member->Absent = false;
        }

        /// <summary>Says that a member is not in the world, until it is placed again.</summary>
        public void Remove(string id) => EntryOf(id)->Absent = true;

        private protected override void BeforeFreeing()
        {
            foreach (int index in indexes.Values) Marshal.FreeCoTaskMem(*(IntPtr*)&cast->Members[index].Id);
            Marshal.FreeHGlobal((IntPtr)cast->Members);
            self.Free();
        }

        private Presence* EntryOf(string id)
        {
            _ = Pointer;
            if (indexes.TryGetValue(id, out int index)) return cast->Members + index;
            index = indexes.Count;
            cast->Members = (Presence*)Marshal.ReAllocHGlobal((IntPtr)cast->Members, (IntPtr)((index + 1) * sizeof(Presence)));
            cast->Members[index] = new Presence { Id = new Utf8Text((byte*)Marshal.StringToCoTaskMemUTF8(id)) };
            cast->Count++;
            indexes.Add(id, index);
            return cast->Members + index;
        }
    }
}
