namespace UnityEngine
{
    public partial struct Vector2
    {
        public static Vector2 up => new Vector2(0, 1);
        public static Vector2 right => new Vector2(1, 0);
    }

    public partial struct Vector3
    {
        public static Vector3 right => new Vector3(1, 0, 0);
    }

    public partial struct Quaternion
    {
        public static Quaternion operator *(Quaternion lhs, Quaternion rhs) =>
            new Quaternion { value = lhs.value * rhs.value };
    }

    public partial class Transform
    {
        public Quaternion rotation
        {
            get => parent == null ? localRotation : parent.rotation * localRotation;
            set => localRotation = parent == null ? value : Quaternion.Inverse(parent.rotation) * value;
        }
    }
}
