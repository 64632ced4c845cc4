using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Headless;

namespace UnityEngine
{
    [Flags] public enum HideFlags { None = 0, HideInHierarchy = 1, NotEditable = 8, DontSave = 52, HideAndDontSave = 61 }

    public partial class Object
    {
        public Object()
        {
            Engine.RequireMainThread();
            Engine.Objects.Add(this);
        }

        public string name { get => Named.label; set => Named.label = value; }
        public HideFlags hideFlags { get; set; }
        internal bool IsDestroyed { get; set; }
        private Object Named => (this as Component)?.gameObject ?? this;
        private string label = "";

        public static bool operator ==(Object x, Object y) =>
            ReferenceEquals(x?.IsDestroyed == false ? x : null, y?.IsDestroyed == false ? y : null);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => (other is null || other is Object) && this == (Object)other;
        public override int GetHashCode() => base.GetHashCode();

        public static T Instantiate<T>(T original) where T : Object =>
            (T)((original as Mesh)?.Copy() ?? (Object)Serializer.Duplicate(original as GameObject));

        public static void Destroy(Object obj)
        {
            Engine.Require(Application.isPlaying, "Destroy may not be called from edit mode");
            Engine.Doomed.Add(obj);
        }

        public static void DestroyImmediate(Object obj)
        {
            Engine.Require(!Engine.IsValidating, "nothing may be destroyed in OnValidate");
            Engine.Require(!(obj is GameObject && Engine.IsDeactivating),
                "a GameObject may not be destroyed while its parent is being deactivated");
            Engine.Require(!(obj is GameObject { IsInsidePrefab: true }), "a part of a prefab may not be destroyed");
            if (obj != null)
            {
                obj.Release();
                Engine.Destroyed++;
                obj.IsDestroyed = true;
            }
        }

        internal virtual void Release() { }

        internal void RequireAlive()
        {
            Engine.RequireMainThread();
            Engine.Require(!IsDestroyed, "the object has been destroyed");
        }

        /// <summary>Calls a Unity message, which may be private and may be declared by any base class.</summary>
        internal Action FindMessage(string message)
        {
            for (Type type = GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(message, Serializer.Declared, null, Type.EmptyTypes, null) is MethodInfo method)
                {
                    return (Action)method.CreateDelegate(typeof(Action), this);
                }
            }

            return null;
        }
    }

    public partial class TextAsset : Object
    {
        public byte[] bytes => throw new NotSupportedException("The stand-in imports no text assets.");
    }

    public partial class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject
        {
            var instance = Activator.CreateInstance<T>();
            instance.FindMessage("OnEnable")?.Invoke();
            return instance;
        }
    }

    public sealed partial class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();
        internal bool IsInsidePrefab;

        public GameObject(string name, params Type[] components)
        {
            Engine.Require(!Engine.IsValidating, "no GameObject may be made in OnValidate");
            this.name = name;
            Attach(components.Any(NeedsRect) ? new RectTransform() : new Transform());
            Array.ForEach(components, type => Ensure(type));
        }

        public Transform transform => (Transform)Components[0];
        public int layer { get; set; }
        public bool isStatic { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy =>
            activeSelf && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

        public T AddComponent<T>() where T : Component => (T)Add(typeof(T));
        public T GetComponent<T>() => TryGetComponent(out T component) ? component : default;
        public T GetComponentInParent<T>(bool includeInactive = false) =>
            (includeInactive || activeInHierarchy) && TryGetComponent(out T found) ? found
            : transform.parent == null ? default
            : transform.parent.gameObject.GetComponentInParent<T>(includeInactive);

        public bool TryGetComponent<T>(out T component)
        {
            RequireAlive();
            foreach (Component candidate in Components)
            {
                if (candidate is T match)
                {
                    component = match;
                    return true;
                }
            }

            component = default;
            return false;
        }

        public void SetActive(bool value)
        {
            activeSelf = value;
            Engine.WhileDeactivating(Wake);
        }

        internal void Wake() => Serializer.Hierarchy(transform)
            .SelectMany(part => part.gameObject.Components.OfType<MonoBehaviour>())
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>(true)?.order ?? 0)
            .ToList().ForEach(script => script.Wake());

        /// <summary>Sends a message to each script that has woken, whether or not it is enabled.</summary>
        internal void Send(string message)
        {
            for (int i = 0; i < Components.Count; i++)
            {
                (Components[i] as MonoBehaviour)?.Send(message);
            }
        }

        internal Component Ensure(Type type) => Components.Find(type.IsInstanceOfType) ?? Add(type);

        internal Component Add(Type type)
        {
            for (Type kind = type; kind != null; kind = kind.BaseType)
            {
                bool isSingle = kind.IsDefined(typeof(DisallowMultipleComponent), false) || kind == typeof(MeshFilter)
                    || kind == typeof(Renderer) || kind == typeof(CanvasRenderer) || kind == typeof(Canvas);
                Engine.Require(!isSingle || !Components.Exists(kind.IsInstanceOfType), "an object has one " + kind.Name);
            }

            Requirements(type).ToList().ForEach(needed => Ensure(needed));
            return Attach((Component)Activator.CreateInstance(type, true));
        }

        private static IEnumerable<Type> Requirements(Type type) => type.GetCustomAttributes<RequireComponent>(true)
            .SelectMany(needs => new[] { needs.m_Type0, needs.m_Type1 }).Where(needed => needed != null);

        private static bool NeedsRect(Type type) => type == typeof(RectTransform) || Requirements(type).Any(NeedsRect);

        internal override void Release()
        {
            SetActive(false);
            Engine.WhileDeactivating(() => Components.Skip(1).Reverse().ToList().ForEach(DestroyImmediate));
            transform.Children.ForEach(child => child.gameObject.IsInsidePrefab = false);
            transform.Children.ToList().ForEach(child => DestroyImmediate(child.gameObject));
            transform.SetParent(null, false);
            transform.IsDestroyed = true;
        }

        private Component Attach(Component component)
        {
            component.gameObject = this;
            Components.Add(component);
            (component as MonoBehaviour)?.Wake();
            if (!Application.isPlaying)
            {
                component.FindMessage("Reset")?.Invoke();
            }

            return component;
        }
    }

    public partial class Component : Object
    {
        /// <summary>For a part of a prefab's instance: the prefab's fields, and those with the recorded changes.</summary>
        internal Dictionary<FieldInfo, object> InPrefab, Recorded;

        /// <summary>While a script drives the mesh that this refers to: the fields from before, which are saved.</summary>
        internal Dictionary<FieldInfo, object> Undriven;

        public GameObject gameObject { get; internal set; }
        public Transform transform { get { RequireAlive(); return gameObject.transform; } }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public void GetComponents<T>(List<T> results)
        {
            results.Clear();
            foreach (Component component in gameObject.Components)
            {
                if (component is T match)
                {
                    results.Add(match);
                }
            }
        }

        internal override void Release() => gameObject.Components.Remove(this);
    }

    public partial class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled { get => isEnabled; set { isEnabled = value; (this as MonoBehaviour)?.Wake(); } }

        // A script's is false until its OnEnable, and so in its Awake and in that of any script that wakes earlier.
        public bool isActiveAndEnabled => this is MonoBehaviour script ? script.IsRunning && IsLive : IsLive;
        internal bool IsLive => !IsDestroyed && isEnabled && gameObject.activeInHierarchy;
    }

    public partial class MonoBehaviour : Behaviour
    {
        internal Action[] FrameMessages;
        internal bool IsRunning;
        private readonly Dictionary<string, Action> messages = new Dictionary<string, Action>();
        private bool isAwake;

        internal void Send(string message)
        {
            if (!messages.TryGetValue(message, out Action call))
            {
                call = messages[message] = FindMessage(message);
            }

            (isAwake ? call : null)?.Invoke();
        }

        /// <summary>Sends whichever of Awake, OnEnable and OnDisable its state calls for.</summary>
        internal void Wake()
        {
            bool mayRun = Application.isPlaying || GetType().IsDefined(typeof(ExecuteAlways), true);
            if (mayRun && !isAwake && !IsDestroyed && gameObject.activeInHierarchy)
            {
                isAwake = true;
                FrameMessages = new[] { FindMessage("Start"), FindMessage("Update"), FindMessage("LateUpdate") };
                Engine.Behaviours.Add(this);
                FindMessage("Awake")?.Invoke();
            }

            bool runs = mayRun && IsLive;
            if (runs != IsRunning)
            {
                IsRunning = runs;
                FindMessage(runs ? "OnEnable" : "OnDisable")?.Invoke();
            }
        }

        internal override void Release()
        {
            enabled = false;
            if (isAwake)
            {
                FindMessage("OnDestroy")?.Invoke();
            }

            base.Release();
        }
    }
}
