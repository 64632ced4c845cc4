using System;

namespace Meshwright
{
    /// <summary>The kind of a failure.</summary>
    public enum MeshwrightError
    {
        /// <summary>The native plugin is missing or of another version.</summary>
        PluginUnavailable = 0,

        /// <summary>An option or a coordinate is unusable.</summary>
        InvalidArgument = 1,

        /// <summary>A file is malformed.</summary>
        InvalidFormat = 4,

        /// <summary>The input passes a documented limit.</summary>
        LimitExceeded = 5,

        /// <summary>A fault inside the plugin.</summary>
        Panic = 6,
    }

    /// <summary>A failure whose message names the cause. What a buffer held before it is unharmed.</summary>
    public sealed class MeshwrightException : Exception
    {
        internal MeshwrightException(MeshwrightError error, string message)
            : base(message)
        {
            Error = error;
        }

        /// <summary>The kind of failure.</summary>
        public MeshwrightError Error { get; }
    }
}
