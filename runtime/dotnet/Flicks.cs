using System;
using System.Globalization;

namespace Cine
{
    /// <summary>A time in 705,600,000ths of a second, which divide the common frame rates exactly.</summary>
    public readonly struct Flicks : IEquatable<Flicks>, IComparable<Flicks>
    {
        public static readonly Flicks Never = new Flicks(long.MaxValue);

        /// <summary>Stands for a time that is not set.</summary>
        public static readonly Flicks None = new Flicks(-1);

        public Flicks(long count)
        {
            Count = count;
        }

        public long Count { get; }

        public double Seconds => this == Never ? double.PositiveInfinity : Native.cine_to_seconds(Count);

        /// <summary>Negative numbers and NaN give 0.</summary>
        public static Flicks FromSeconds(double seconds) => new Flicks(Native.cine_from_seconds(seconds));

        public static Flicks operator +(Flicks left, Flicks right) => new Flicks(checked(left.Count + right.Count));
        public static Flicks operator -(Flicks left, Flicks right) => new Flicks(checked(left.Count - right.Count));
        public static bool operator ==(Flicks left, Flicks right) => left.Count == right.Count;
        public static bool operator !=(Flicks left, Flicks right) => left.Count != right.Count;
        public static bool operator <(Flicks left, Flicks right) => left.Count < right.Count;
        public static bool operator <=(Flicks left, Flicks right) => left.Count <= right.Count;
        public static bool operator >(Flicks left, Flicks right) => left.Count > right.Count;
        public static bool operator >=(Flicks left, Flicks right) => left.Count >= right.Count;

        public int CompareTo(Flicks other) => Count.CompareTo(other.Count);
        public bool Equals(Flicks other) => this == other;
        public override bool Equals(object? obj) => obj is Flicks other && this == other;
        public override int GetHashCode() => Count.GetHashCode();
        public override string ToString() => Seconds.ToString("0.###", CultureInfo.InvariantCulture) + " s";
    }
}
