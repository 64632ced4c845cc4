using System;

namespace UnityEngine
{
    public partial struct Rect : IEquatable<Rect>
    {
        public Rect(Vector2 position, Vector2 size) => (min, this.size) = (position, size);
        public Rect(float x, float y, float width, float height) : this(new Vector2(x, y), new Vector2(width, height))
        {
        }

        public Vector2 min { get; }
        public Vector2 size { get; }
        public Vector2 max => min + size;
        public Vector2 center => min + size / 2;
        public float width => size.x;
        public float height => size.y;

        public bool Overlaps(Rect other, bool allowInverse) =>
            other.max.x > min.x && other.min.x < max.x && other.max.y > min.y && other.min.y < max.y;

        public bool Equals(Rect other) => min.Equals(other.min) && size.Equals(other.size);
    }

    public partial struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) => (this.center, this.size) = (center, size);

        public Vector3 center { get; }
        public Vector3 size { get; }
        public Vector3 extents => size * 0.5f;
        public Vector3 min => center - size * 0.5f;
        public Vector3 max => center + size * 0.5f;
    }

    public partial struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction) => (this.origin, this.direction) = (origin, direction.normalized);

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }

    public partial struct Plane
    {
        private readonly Vector3 normal, point;

        public Plane(Vector3 inNormal, Vector3 inPoint) => (normal, point) = (inNormal, inPoint);

        public bool Raycast(Ray ray, out float enter)
        {
            enter = Vector3.Dot(point - ray.origin, normal) / Vector3.Dot(ray.direction, normal);
            return enter > 0 && !float.IsInfinity(enter);
        }
    }

    public partial struct Color : IEquatable<Color>
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) { this.r = r; this.g = g; this.b = b; this.a = a; }

        public static Color white => new Color(1, 1, 1, 1);
        public static Color red => new Color(1, 0, 0, 1);
        public static Color cyan => new Color(0, 1, 1, 1);
        public static Color yellow => new Color(1, 0.92f, 0.016f, 1);

        public static Color operator *(Color a, Color b) => new Color(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
        public static Color Lerp(Color a, Color b, float t) =>
            new Color(
            Mathf.Lerp(a.r, b.r, t), Mathf.Lerp(a.g, b.g, t), Mathf.Lerp(a.b, b.b, t), Mathf.Lerp(a.a, b.a, t));
        public bool Equals(Color other) => (r, g, b, a) == (other.r, other.g, other.b, other.a);
    }

    // As in Unity 2021.3 it is not IEquatable, so comparing two through object makes garbage.
    public partial struct Color32
    {
        public byte r, g, b, a;

        public Color32(byte r, byte g, byte b, byte a) { this.r = r; this.g = g; this.b = b; this.a = a; }

        public static implicit operator Color(Color32 c) => new Color(c.r / 255f, c.g / 255f, c.b / 255f, c.a / 255f);
        public static implicit operator Color32(Color c) =>
            new Color32(ToByte(c.r), ToByte(c.g), ToByte(c.b), ToByte(c.a));
        public override string ToString() => $"#{r:x2}{g:x2}{b:x2}{a:x2}";
        private static byte ToByte(float channel) => (byte)Math.Round(Mathf.Clamp01(channel) * 255);
    }

    public partial struct GradientColorKey
    {
        public Color color;
        public float time;

        public GradientColorKey(Color col, float time) => (color, this.time) = (col, time);
    }

    // Only the first and the last key count.
    [Serializable]
    public partial class Gradient
    {
        [SerializeField] private GradientColorKey[] keys = { new GradientColorKey(Color.white, 0) };

        public GradientColorKey[] colorKeys { get => keys; set => keys = value; }

        public Color Evaluate(float time) => Color.Lerp(keys[0].color, keys[keys.Length - 1].color, time);
    }
}
