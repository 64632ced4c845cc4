using System;
using System.IO;
using NUnit.Framework;

namespace Headless
{
    /// <summary>Public test files, which are kept outside the repository.</summary>
    internal static class Corpus
    {
        /// <summary>The path of a file under MESHWRIGHT_CORPUS. Where that is not set, the test is skipped.</summary>
        public static string PathOf(string file)
        {
            string folder = Environment.GetEnvironmentVariable("MESHWRIGHT_CORPUS");
            if (string.IsNullOrEmpty(folder))
            {
                Assert.Ignore("MESHWRIGHT_CORPUS is not set");
            }

            return Path.Combine(folder, file);
        }

        public static byte[] Read(string file) => File.ReadAllBytes(PathOf(file));
    }
}
