using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Headless
{
    /// <summary>Runs the stand-in's frames, and throws wherever Unity would complain.</summary>
    public static partial class Engine
    {
        internal static readonly List<Object> Objects = new List<Object>();
        internal static readonly List<MonoBehaviour> Behaviours = new List<MonoBehaviour>();
        internal static readonly List<Object> Doomed = new List<Object>();
        internal static readonly List<string> Errors = new List<string>();
        internal static readonly List<string> Messages = new List<string>();
        internal static Action AfterFrame;
        internal static int OpenMeshData, Destroyed;
        internal static bool IsValidating, IsDeactivating;

        /// <summary>Off while benchmarking, so that an upload costs only its copy.</summary>
        internal static bool Checks = true;

        private static readonly int MainThread = Environment.CurrentManagedThreadId;

        public static void Frame(float seconds = 1f / 60)
        {
            Time.unscaledDeltaTime = seconds;
            Time.time += Time.deltaTime;
            Time.unscaledTime += seconds;
            Time.frameCount++;
            for (int phase = 0; phase < 3; phase++)
            {
                for (int i = 0; i < Behaviours.Count; i++)
                {
                    if (Behaviours[i].IsRunning && Behaviours[i].FrameMessages[phase] is Action message)
                    {
                        Behaviours[i].FrameMessages[0] = null;
                        message();
                    }
                }
            }

            Canvas.ForceUpdateCanvases();
            for (int i = 0; i < Doomed.Count; i++)
            {
                Object.DestroyImmediate(Doomed[i]);
            }

            Doomed.Clear();
            AfterFrame?.Invoke();
            if (Destroyed > 0)
            {
                Objects.RemoveAll(found => found.IsDestroyed);
                Behaviours.RemoveAll(found => found.IsDestroyed);
                Destroyed = 0;
            }
        }

        /// <summary>Tells a script that an Animator has written its fields, as one does in every frame.</summary>
        public static void Animate(MonoBehaviour target) => target.Send("OnDidApplyAnimationProperties");

        /// <summary>Sends OnValidate, as the editor does after it changes serialized fields.</summary>
        public static void Validate(Object target)
        {
            IsValidating = true;
            target.FindMessage("OnValidate")?.Invoke();
            IsValidating = false;
        }

        /// <summary>Destroys the scene, and fails if it leaked a mesh or logged an error that no test took.</summary>
        public static void Reset()
        {
            (IsValidating, IsDeactivating) = (false, false);
            Objects.OfType<GameObject>().Where(found => found != null && found.transform.parent == null).ToList()
                .ForEach(Object.DestroyImmediate);
            Frame();
            int openJobs = Jobs.Reset();
            int leaks = Objects.Count(found => found is Mesh && found != null && found.hideFlags != HideFlags.None);
            string[] errors = TakeErrors();
            Objects.Clear();
            Behaviours.Clear();
            (Application.isPlaying, Time.timeScale, SystemInfo.maxGraphicsBufferSize) = (true, 1, int.MaxValue);
            Require(openJobs == 0, "a job was never completed");
            Require(OpenMeshData == 0, "mesh data leaked");
            Require(leaks == 0, $"{leaks} meshes leaked");
            Require(errors.Length == 0, "errors were logged: " + string.Join("; ", errors));
        }

        public static string[] TakeErrors()
        {
            string[] errors = Errors.ToArray();
            Errors.Clear();
            return errors;
        }

        internal static void Require(bool condition, string complaint)
        {
            if (!condition)
            {
                throw new InvalidOperationException("Unity would complain: " + complaint);
            }
        }

        internal static void RequireMainThread() =>
            Require(Environment.CurrentManagedThreadId == MainThread, "this is not the main thread");

        internal static void WhileDeactivating(Action action)
        {
            bool was = IsDeactivating;
            IsDeactivating = true;
            action();
            IsDeactivating = was;
        }
    }
}

namespace UnityEngine
{
    public partial class Application { public static bool isPlaying { get; internal set; } = true; }
    public sealed partial class SystemInfo { public static long maxGraphicsBufferSize { get; internal set; } = int.MaxValue; }
    public partial struct LayerMask { public static int NameToLayer(string layerName) => layerName == "UI" ? 5 : -1; }

    public partial class Time
    {
        public static float timeScale { get; set; } = 1;
        public static float time { get; internal set; }
        public static float unscaledTime { get; internal set; }
        public static float unscaledDeltaTime { get; internal set; }
        public static float deltaTime => unscaledDeltaTime * timeScale;
        public static int frameCount { get; internal set; }
    }

    public partial class Debug
    {
        public static void Log(object message) => Headless.Engine.Messages.Add(message.ToString());
        public static void LogError(object message, Object context) => Headless.Engine.Errors.Add(message.ToString());
        public static void LogException(Exception exception, Object context) => LogError(exception, context);
    }
}
