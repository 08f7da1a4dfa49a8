using System;

namespace Parlor.Rules
{
    /// <summary>Unity's `Vector3` in <see cref="Fixed"/> numbers, with the same results on every machine.</summary>
    public struct FixedVec3 : IEquatable<FixedVec3>
    {
        public Fixed X;
        public Fixed Y;
        public Fixed Z;

        public FixedVec3(Fixed x, Fixed y, Fixed z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static FixedVec3 Zero => default(FixedVec3);

        public static FixedVec3 One => new FixedVec3(1, 1, 1);

        public static FixedVec3 Right => new FixedVec3(1, 0, 0);

        public static FixedVec3 Left => new FixedVec3(-1, 0, 0);

        public static FixedVec3 Up => new FixedVec3(0, 1, 0);

        public static FixedVec3 Down => new FixedVec3(0, -1, 0);

        public static FixedVec3 Forward => new FixedVec3(0, 0, 1);

        public static FixedVec3 Back => new FixedVec3(0, 0, -1);

        public Fixed Magnitude => Fixed.Length(X, Y, Z);

        public Fixed SqrMagnitude => Dot(this, this);

        /// <summary>The same direction with a length of 1. Zero stays zero.</summary>
        public FixedVec3 Normalized => WithMagnitude(1);

        public static FixedVec3 operator +(FixedVec3 a, FixedVec3 b) => new FixedVec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static FixedVec3 operator -(FixedVec3 a, FixedVec3 b) => new FixedVec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static FixedVec3 operator -(FixedVec3 a) => new FixedVec3(-a.X, -a.Y, -a.Z);

        public static FixedVec3 operator *(FixedVec3 a, Fixed factor) =>
            new FixedVec3(a.X * factor, a.Y * factor, a.Z * factor);

        public static FixedVec3 operator *(Fixed factor, FixedVec3 a) => a * factor;

        public static FixedVec3 operator /(FixedVec3 a, Fixed divisor) =>
            new FixedVec3(a.X / divisor, a.Y / divisor, a.Z / divisor);

        public static bool operator ==(FixedVec3 a, FixedVec3 b) => a.Equals(b);

        public static bool operator !=(FixedVec3 a, FixedVec3 b) => !a.Equals(b);

        public static Fixed Dot(FixedVec3 a, FixedVec3 b) => a.X * b.X + a.Y * b.Y + a.Z * b.Z;

        public static FixedVec3 Cross(FixedVec3 a, FixedVec3 b) =>
            new FixedVec3(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);

        public static Fixed Distance(FixedVec3 a, FixedVec3 b) => (a - b).Magnitude;

        public static FixedVec3 Min(FixedVec3 a, FixedVec3 b) =>
            new FixedVec3(Fixed.Min(a.X, b.X), Fixed.Min(a.Y, b.Y), Fixed.Min(a.Z, b.Z));

        public static FixedVec3 Max(FixedVec3 a, FixedVec3 b) =>
            new FixedVec3(Fixed.Max(a.X, b.X), Fixed.Max(a.Y, b.Y), Fixed.Max(a.Z, b.Z));

        public static FixedVec3 Scale(FixedVec3 a, FixedVec3 b) => new FixedVec3(a.X * b.X, a.Y * b.Y, a.Z * b.Z);

        /// <summary>As in Unity, `part` is kept within 0 to 1.</summary>
        public static FixedVec3 Lerp(FixedVec3 from, FixedVec3 to, Fixed part) =>
            LerpUnclamped(from, to, Fixed.Clamp(part, 0, 1));

        public static FixedVec3 LerpUnclamped(FixedVec3 from, FixedVec3 to, Fixed part) => from + (to - from) * part;

        public static FixedVec3 ClampMagnitude(FixedVec3 vector, Fixed maxLength) =>
            vector.Magnitude <= maxLength ? vector : vector.WithMagnitude(maxLength);

        /// <summary>Moves by at most `maxDistance`, and never past the target.</summary>
        public static FixedVec3 MoveTowards(FixedVec3 current, FixedVec3 target, Fixed maxDistance) =>
            current + ClampMagnitude(target - current, maxDistance);

        /// <summary>The direction after a bounce off a surface. The normal must have a length of 1.</summary>
        public static FixedVec3 Reflect(FixedVec3 direction, FixedVec3 normal) =>
            direction - normal * (2 * Dot(direction, normal));

        public bool Equals(FixedVec3 other) => X == other.X && Y == other.Y && Z == other.Z;

        public override bool Equals(object obj) => obj is FixedVec3 other && Equals(other);

        public override int GetHashCode() =>
            unchecked((X.GetHashCode() * 65599 + Y.GetHashCode()) * 65599 + Z.GetHashCode());

        public override string ToString() => $"({X}, {Y}, {Z})";

        private FixedVec3 WithMagnitude(Fixed length)
        {
            Fixed now = Magnitude;
            if (now == 0) return Zero;
            return new FixedVec3(
                Fixed.Scale(X, length, now), Fixed.Scale(Y, length, now), Fixed.Scale(Z, length, now));
        }
    }
}
