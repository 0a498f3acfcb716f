namespace Cine
{
    /// <summary>
    /// Between cine's space and Unity's, which is left-handed, and whose cameras look along +Z. Each function is its own
    /// inverse. X is mirrored, as Unity's importers of glTF do, so that a level and its set agree.
    /// </summary>
    public static class UnityAxes
    {
        public static Vec3 Point(Vec3 point) => new Vec3 { X = -point.X, Y = point.Y, Z = point.Z };

        /// <summary>For a member, who faces along +Z in both.</summary>
        public static Quat Figure(Quat turn) => new Quat { X = turn.X, Y = -turn.Y, Z = -turn.Z, W = turn.W };

        public static Quat Camera(Quat turn) => GodotAxes.Figure(Figure(turn));
    }

    /// <summary>Godot's space and its cameras are cine's. Only a node whose forward is -Z needs turning.</summary>
    public static class GodotAxes
    {
        /// <summary>Adds half a turn about the figure's own up. It is its own inverse.</summary>
        public static Quat Figure(Quat turn) => new Quat { X = -turn.Z, Y = turn.W, Z = turn.X, W = -turn.Y };
    }
}
