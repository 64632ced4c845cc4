using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using Meshwright;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.Splines;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>
    /// One sample of <c>stored-0.1.0/samples.txt</c>. It loads as a saved object does in Unity: the constructor runs,
    /// the stored fields are written over it, and only then does the object wake.
    /// </summary>
    internal sealed class StoredSample
    {
        public const string Folder = "tests/headless/stored-0.1.0/";

        private readonly List<(string Path, string Text)> fields = new List<(string, string)>();
        private readonly Dictionary<string, object> written = new Dictionary<string, object>();

        public Type Type { get; private set; }

        public string Name { get; private set; }

        public string FileName { get; private set; }

        public string FileText { get; private set; }

        /// <summary>The measures of what 0.1.0 built.</summary>
        public float[] FirstShape { get; private set; }

        /// <summary>The same, but for those that have changed on purpose.</summary>
        public float[] Shape { get; private set; }

        /// <summary>After loading, each field that was stored, as "Type.field".</summary>
        public HashSet<string> Stored { get; } = new HashSet<string>();

        /// <summary>Those of them that the constructor had given another value.</summary>
        public HashSet<string> Changed { get; } = new HashSet<string>();

        public static List<StoredSample> ReadAll()
        {
            var samples = new List<StoredSample>();
            foreach (string line in File.ReadLines(Folder + "samples.txt").Where(line => line.Length > 0 && line[0] != '#'))
            {
                if (line[0] == '[')
                {
                    string[] words = line.Trim('[', ']').Split(' ');
                    Type type = typeof(MeshBuffer).Assembly.GetType("Meshwright." + words[0])
                        ?? typeof(Meshwright.Editor.LineImporter).Assembly.GetType("Meshwright.Editor." + words[0], true);
                    samples.Add(new StoredSample { Type = type, Name = words[1] });
                }
                else
                {
                    string[] halves = line.Split(": ", 2);
                    samples.Last().Add(halves[0], halves[1]);
                }
            }

            return samples;
        }

        public static StoredSample Named(string name) => ReadAll().Single(sample => sample.Name == name);

        public Object Load() => Open(target =>
        {
            foreach ((string path, string text) in fields)
            {
                Write(target, Steps(path), path, text);
            }
        });

        /// <summary>Saves a loaded object with today's fields, and loads that.</summary>
        public Object SaveAndLoad(Object loaded)
        {
            (loaded as ISerializationCallbackReceiver)?.OnBeforeSerialize();
            Dictionary<FieldInfo, object> saved = Serializer.Save(loaded);
            return Open(target => Serializer.Restore(target, saved));
        }

        /// <summary>The paths whose stored values an object no longer has.</summary>
        public IEnumerable<string> Lost(Object loaded, Func<string, string> pathToday) => written
            .Where(field => !AreSame(field.Value, Steps(pathToday(field.Key)).Aggregate((object)loaded, Read)))
            .Select(field => field.Key);

        private static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

        private static string[] Steps(string path) => path.Replace("]", "", StringComparison.Ordinal).Split('.', '[');

        private static FieldInfo Field(object owner, string name) =>
            Serializer.Fields(owner.GetType()).SingleOrDefault(field => field.Name == name)
            ?? throw new MissingFieldException(owner.GetType().Name, name);

        private static object Read(object owner, string step) => owner switch
        {
            IList list when step == "size" => list.Count,
            IList list => list[int.Parse(step, CultureInfo.InvariantCulture)],
            _ => Field(owner, step).GetValue(owner),
        };

        private static bool AreSame(object first, object second) => (first, second) switch
        {
            (IList a, IList b) => a.Cast<object>().SequenceEqual(b.Cast<object>()),
            (Gradient a, Gradient b) => AreSame(a.colorKeys, b.colorKeys),
            _ => Equals(first, second),
        };

        private static Type ElementOf(Type list) => list.GetElementType() ?? list.GetGenericArguments()[0];

        private static object ListOf(Type type, IEnumerable<object> entries)
        {
            object[] items = entries.ToArray();
            var array = Array.CreateInstance(ElementOf(type), items.Length);
            items.CopyTo(array, 0);
            return type.IsArray ? array : Activator.CreateInstance(type, array);
        }

        private static object Parse(string text, Type type)
        {
            if (typeof(IList).IsAssignableFrom(type))
            {
                string[] entries = text == "none" ? Array.Empty<string>() : text.Split(", ");
                return ListOf(type, entries.Select(entry => Parse(entry, ElementOf(type))));
            }

            if (text == "none")
            {
                return null;
            }

            if (type == typeof(Gradient))
            {
                var ends = (Color[])Parse(text, typeof(Color[]));
                return new Gradient { colorKeys = new[] { new GradientColorKey(ends[0], 0), new GradientColorKey(ends[1], 1) } };
            }

            if (text == "listener")
            {
                return new UnityEvent<int>();
            }

            if (text[0] == '@')
            {
                return Referent(text.Substring(1), type);
            }

            if (type.IsEnum)
            {
                return Enum.Parse(type, Enum.GetName(type, Parse(text, typeof(int))));
            }

            if (type.IsPrimitive || type == typeof(string))
            {
                return type == typeof(bool) ? text == "1" : Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
            }

            Type number = type == typeof(Color32) ? typeof(byte) : typeof(float);
            return Activator.CreateInstance(type, text.Split(' ').Select(part => Parse(part, number)).ToArray());
        }

        private static Object Referent(string name, Type type)
        {
            if (type == typeof(Transform))
            {
                Transform placed = new GameObject(name).transform;
                placed.position = (Vector3)Parse(name, typeof(Vector3));
                return placed;
            }

            if (name == "spline")
            {
                SplineContainer container = Stage.Add<SplineContainer>();
                container.Spline.Add(new BezierKnot { TangentOut = new Vector3(4, 0, 0), Rotation = Quaternion.identity });
                container.Spline.Add(new BezierKnot
                {
                    Position = new Vector3(8, 0, 6),
                    TangentIn = new Vector3(0, 0, -4),
                    Rotation = Quaternion.identity,
                });
                return container.gameObject;
            }

            return name == "sprite" ? new Sprite { UVs = new Vector4(0.5f, 0.25f, 1, 0.75f) } : Named(name).Load();
        }

        private void Add(string key, string text)
        {
            if (key == "shape")
            {
                FirstShape = text.Split(' ').Select(Number).ToArray();
                Shape = FirstShape;
            }
            else if (key == "now")
            {
                Shape = text.Split(' ').Select((word, i) => word == "=" ? FirstShape[i] : Number(word)).ToArray();
            }
            else if (key == "file")
            {
                string[] halves = text.Split(' ', 2);
                FileName = halves[0];
                FileText = halves[1].Replace('|', '\n');
            }
            else
            {
                fields.Add((key, text));
            }
        }

        private Object Open(Action<Object> fill)
        {
            Object target = Type.IsSubclassOf(typeof(Component)) ? AddAsleep() : (Object)Activator.CreateInstance(Type, true);
            fill(target);
            (target as ISerializationCallbackReceiver)?.OnAfterDeserialize();
            if (target is Component component)
            {
                component.gameObject.SetActive(true);
            }
            else
            {
                target.FindMessage("OnEnable")?.Invoke();
            }

            // The editor validates whatever it loads.
            Engine.Validate(target);
            return target;
        }

        private Component AddAsleep()
        {
            var holder = new GameObject(Name, typeof(RectTransform));
            holder.SetActive(false);
            if (Type.IsSubclassOf(typeof(MeshwrightGraphic)))
            {
                Canvas canvas = Stage.Add<Canvas>();
                canvas.renderMode = RenderMode.ScreenSpaceOverlay;
                holder.transform.SetParent(canvas.transform, false);
                ((RectTransform)holder.transform).sizeDelta = new Vector2(200, 160);
            }

            return holder.Add(Type);
        }

        // Returns whether the value differs from what was there. A struct is written in its box, and then put back.
        private bool Write(object owner, string[] steps, string path, string text)
        {
            string[] rest = steps.Skip(1).ToArray();
            object value = Read(owner, steps[0]);
            bool differs = true;
            if (rest.Length == 0)
            {
                object before = value;
                Type type = Field(owner, steps[0]).FieldType;
                value = Parse(text, type);
                differs = !AreSame(before, value);

                // A copy, so that a change in place shows. An event is only ever equal to itself.
                if (value is not UnityEvent<int>)
                {
                    written[path] = value is IList list ? list.Cast<object>().ToArray() : value;
                }
            }
            else if (rest[0] == "size")
            {
                Type type = value.GetType();
                int size = (int)Parse(text, typeof(int));
                value = ListOf(type, Enumerable.Range(0, size).Select(_ => Activator.CreateInstance(ElementOf(type))));
                written[path] = size;
            }
            else
            {
                differs = Write(value, rest, path, text);
            }

            if (owner is IList entries)
            {
                entries[int.Parse(steps[0], CultureInfo.InvariantCulture)] = value;
                return differs;
            }

            Field(owner, steps[0]).SetValue(owner, value);
            string name = $"{owner.GetType().Name}.{steps[0]}";
            Stored.Add(name);
            if (differs)
            {
                Changed.Add(name);
            }

            return differs;
        }
    }
}
