using System;

namespace Parlor.Rules
{
    /// <summary>Unity's `Vector2` in <see cref="Fixed"/> numbers, with the same results on every machine.</summary>
    public struct FixedVec2 : IEquatable<FixedVec2>
    {
        public Fixed X;
        public Fixed Y;

        public FixedVec2(Fixed x, Fixed y)
        {
            X = x;
            Y = y;
        }

        public static FixedVec2 Zero => default(FixedVec2);

        public static FixedVec2 One => new FixedVec2(1, 1);

        public static FixedVec2 Right => new FixedVec2(1, 0);

        public static FixedVec2 Left => new FixedVec2(-1, 0);

        public static FixedVec2 Up => new FixedVec2(0, 1);

        public static FixedVec2 Down => new FixedVec2(0, -1);

        public Fixed Magnitude => Fixed.Length(X, Y, 0);

        public Fixed SqrMagnitude => Dot(this, this);

        /// <summary>The same direction with a length of 1. Zero stays zero.</summary>
        public FixedVec2 Normalized => WithMagnitude(1);

        public static FixedVec2 operator +(FixedVec2 a, FixedVec2 b) => new FixedVec2(a.X + b.X, a.Y + b.Y);

        public static FixedVec2 operator -(FixedVec2 a, FixedVec2 b) => new FixedVec2(a.X - b.X, a.Y - b.Y);

        public static FixedVec2 operator -(FixedVec2 a) => new FixedVec2(-a.X, -a.Y);

        public static FixedVec2 operator *(FixedVec2 a, Fixed factor) => new FixedVec2(a.X * factor, a.Y * factor);

        public static FixedVec2 operator *(Fixed factor, FixedVec2 a) => a * factor;

        public static FixedVec2 operator /(FixedVec2 a, Fixed divisor) => new FixedVec2(a.X / divisor, a.Y / divisor);

        public static bool operator ==(FixedVec2 a, FixedVec2 b) => a.Equals(b);

        public static bool operator !=(FixedVec2 a, FixedVec2 b) => !a.Equals(b);

        public static Fixed Dot(FixedVec2 a, FixedVec2 b) => a.X * b.X + a.Y * b.Y;

        /// <summary>The vector after a quarter turn from the x axis toward the y axis.</summary>
        public static FixedVec2 Perpendicular(FixedVec2 vector) => new FixedVec2(-vector.Y, vector.X);

        public static Fixed Distance(FixedVec2 a, FixedVec2 b) => (a - b).Magnitude;

        public static FixedVec2 Min(FixedVec2 a, FixedVec2 b) =>
            new FixedVec2(Fixed.Min(a.X, b.X), Fixed.Min(a.Y, b.Y));

        public static FixedVec2 Max(FixedVec2 a, FixedVec2 b) =>
            new FixedVec2(Fixed.Max(a.X, b.X), Fixed.Max(a.Y, b.Y));

        public static FixedVec2 Scale(FixedVec2 a, FixedVec2 b) => new FixedVec2(a.X * b.X, a.Y * b.Y);

        /// <summary>As in Unity, `part` is kept within 0 to 1.</summary>
        public static FixedVec2 Lerp(FixedVec2 from, FixedVec2 to, Fixed part) =>
            LerpUnclamped(from, to, Fixed.Clamp(part, 0, 1));

        public static FixedVec2 LerpUnclamped(FixedVec2 from, FixedVec2 to, Fixed part) => from + (to - from) * part;

        public static FixedVec2 ClampMagnitude(FixedVec2 vector, Fixed maxLength) =>
            vector.Magnitude <= maxLength ? vector : vector.WithMagnitude(maxLength);

        /// <summary>Moves by at most `maxDistance`, and never past the target.</summary>
        public static FixedVec2 MoveTowards(FixedVec2 current, FixedVec2 target, Fixed maxDistance) =>
            current + ClampMagnitude(target - current, maxDistance);

        /// <summary>The direction after a bounce off a surface. The normal must have a length of 1.</summary>
        public static FixedVec2 Reflect(FixedVec2 direction, FixedVec2 normal) =>
            direction - normal * (2 * Dot(direction, normal));

        public bool Equals(FixedVec2 other) => X == other.X && Y == other.Y;

        public override bool Equals(object obj) => obj is FixedVec2 other && Equals(other);

        public override int GetHashCode() => unchecked(X.GetHashCode() * 65599 + Y.GetHashCode());

        public override string ToString() => $"({X}, {Y})";

        private FixedVec2 WithMagnitude(Fixed length)
        {
            Fixed now = Magnitude;
            if (now == 0) return Zero;
            return new FixedVec2(Fixed.Scale(X, length, now), Fixed.Scale(Y, length, now));
        }
    }
}
