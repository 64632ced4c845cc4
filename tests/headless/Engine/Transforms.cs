using System.Collections.Generic;

namespace UnityEngine
{
    public partial class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        protected internal Transform() { }

        public Transform parent { get; private set; }
        [field: SerializeField] public Vector3 localPosition { get; set; }
        [field: SerializeField] public Quaternion localRotation { get; set; } = Quaternion.identity;
        [field: SerializeField] public Vector3 localScale { get; set; } = Vector3.one;
        public int childCount => Children.Count;
        public Vector3 lossyScale => parent == null ? localScale : Vector3.Scale(localScale, parent.lossyScale);
        public Vector3 up => TransformVector(Vector3.up).normalized;

        public Vector3 position
        {
            get { RequireAlive(); return parent == null ? localPosition : parent.TransformPoint(localPosition); }
            set { RequireAlive(); localPosition = parent == null ? value : parent.InverseTransformPoint(value); }
        }

        public Transform GetChild(int index) => Children[index];
        public bool IsChildOf(Transform parent) =>
            this == parent || (this.parent != null && this.parent.IsChildOf(parent));
        public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
        public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - this.position);

        public Vector3 TransformVector(Vector3 vector)
        {
            vector = localRotation * Vector3.Scale(vector, localScale);
            return parent == null ? vector : parent.TransformVector(vector);
        }

        public Vector3 InverseTransformVector(Vector3 vector)
        {
            vector =
                Quaternion.Inverse(localRotation) * (parent == null ? vector : parent.InverseTransformVector(vector));
            return new Vector3(vector.x / localScale.x, vector.y / localScale.y, vector.z / localScale.z);
        }

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            Headless.Engine.Require(!worldPositionStays, "the stand-in keeps only local positions");
            this.parent?.Children.Remove(this);
            (this.parent = parent)?.Children.Add(this);
            gameObject.Wake();
            AnnounceParent();
        }

        public void SetSiblingIndex(int index)
        {
            parent.Children.Remove(this);
            parent.Children.Insert(System.Math.Min(index, parent.childCount), this);
        }

        private void AnnounceParent()
        {
            gameObject.Send("OnTransformParentChanged");
            Children.ForEach(child => child.AnnounceParent());
        }
    }

    public sealed partial class RectTransform : Transform
    {
        [SerializeField] private Vector2 size = new Vector2(100, 100), anchor = new Vector2(0.5f, 0.5f);

        public Vector2 sizeDelta { get => size; set => Resize(ref size, value); }
        public Vector2 pivot { get => anchor; set => Resize(ref anchor, value); }
        public Rect rect => new Rect(Vector2.Scale(anchor, size) * -1, size);

        public void GetWorldCorners(Vector3[] fourCornersArray)
        {
            fourCornersArray[0] = TransformPoint(rect.min);
            fourCornersArray[1] = TransformPoint(new Vector2(rect.min.x, rect.max.y));
            fourCornersArray[2] = TransformPoint(rect.max);
            fourCornersArray[3] = TransformPoint(new Vector2(rect.max.x, rect.min.y));
        }

        private void Resize(ref Vector2 field, Vector2 value)
        {
            if (!field.Equals(value))
            {
                field = value;
                gameObject.Send("OnRectTransformDimensionsChange");
            }
        }
    }

    public sealed partial class RectTransformUtility
    {
        // As on an overlay canvas, where the screen is the world.
        public static bool ScreenPointToLocalPointInRectangle(
            RectTransform rect, Vector2 screenPoint, Camera cam, out Vector2 localPoint)
        {
            localPoint = rect.InverseTransformPoint(screenPoint);
            return true;
        }
    }

    // It has a focal length of 1,000 pixels.
    public sealed partial class Camera : Behaviour
    {
        public static Camera main => null;

        public Vector3 WorldToScreenPoint(Vector3 position)
        {
            Vector3 seen = transform.InverseTransformPoint(position);
            return new Vector3(1000 * seen.x / seen.z, 1000 * seen.y / seen.z, seen.z);
        }
    }
}
