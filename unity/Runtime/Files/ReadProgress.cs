using System;
using System.Threading;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>How far a thread has got with reading a file. Another thread watches it, and may cancel it.</summary>
    internal sealed class ReadProgress
    {
        /// <summary>The plugin reads and writes this while it works.</summary>
        internal MwProgress Native;

        private readonly object gate = new object();
        private string step = "";
        private float start;
        private float end;

        /// <summary>What is being done, and the share of the whole that is done.</summary>
        public (string Step, float Done) Now
        {
            get
            {
                lock (gate)
                {
                    return (step, start + ((end - start) * Volatile.Read(ref Native.done) / NativeMethods.MW_PROGRESS_DONE));
                }
            }
        }

        public void Cancel() => Volatile.Write(ref Native.is_cancelled, 1);

        /// <summary>Starts a step that ends with some share of the whole done.</summary>
        /// <exception cref="OperationCanceledException">The read has been cancelled.</exception>
        public void Begin(string name, float shareAtEnd)
        {
            if (Volatile.Read(ref Native.is_cancelled) != 0)
            {
                throw new OperationCanceledException();
            }

            lock (gate)
            {
                step = name;
                start = end;
                end = shareAtEnd;
                Native.done = 0;
            }
        }
    }
}
