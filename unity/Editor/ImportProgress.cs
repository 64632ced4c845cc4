using System;
using System.Threading.Tasks;
using UnityEditor;

namespace Meshwright.Editor
{
    /// <summary>Reads a file on another thread, while this one shows a progress bar with a button to cancel.</summary>
    internal static class ImportProgress
    {
        // Most files are read before the bar would appear.
        private const int QuietMilliseconds = 300;
        private const int RepaintMilliseconds = 50;

        /// <summary>Returns what the reader gives, and throws what it throws.</summary>
        /// <param name="read">It must leave Unity's objects alone.</param>
        /// <exception cref="OperationCanceledException">
        /// The user cancelled. It is thrown at once, and the reader stops by itself when it next reports.
        /// </exception>
        public static T Run<T>(string fileName, Func<ReadProgress, T> read)
        {
            var progress = new ReadProgress();

            // The plugin's scratch memory goes with a thread of its own.
            Task<T> reading = Task.Factory.StartNew(() => read(progress), default, TaskCreationOptions.LongRunning, TaskScheduler.Default);
            Task[] tasks = { reading };
            if (Task.WaitAny(tasks, QuietMilliseconds) < 0)
            {
                try
                {
                    do
                    {
                        Show(fileName, progress);
                    }
                    while (Task.WaitAny(tasks, RepaintMilliseconds) < 0);
                }
                finally
                {
                    EditorUtility.ClearProgressBar();
                }
            }

            return reading.GetAwaiter().GetResult();
        }

        private static void Show(string fileName, ReadProgress progress)
        {
            (string step, float done) = progress.Now;
            if (EditorUtility.DisplayCancelableProgressBar("Importing " + fileName, step, done))
            {
                progress.Cancel();
                throw new OperationCanceledException();
            }
        }
    }
}
