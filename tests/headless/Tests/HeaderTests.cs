using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using Meshwright;
using NUnit.Framework;

namespace Headless
{
    public class HeaderTests
    {
        [Test]
        public void EveryStructHasTheSameLayoutInCSharpAndC()
        {
            Type[] structs = typeof(MeshBuffer).Assembly.GetTypes()
                .Where(type => type.Name.StartsWith("Mw", StringComparison.Ordinal) && !type.IsEnum
                && type.GetFields().Length > 0).ToArray();
            var start = new ProcessStartInfo("cc", "-fsyntax-only -include include/meshwright.h -x c -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
            };
            using Process compiler = Process.Start(start);
            foreach (Type type in structs)
            {
                compiler.StandardInput.WriteLine(
                    $"_Static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)}, \"{type.Name}\");");
                foreach (string field in type.GetFields().Select(field => field.Name))
                {
                    compiler.StandardInput.WriteLine($"_Static_assert(offsetof({type.Name}, {field}) == {Marshal.OffsetOf(type, field)}, \"{type.Name}.{field}\");");
                }
            }

            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Assert.That(compiler.ExitCode == 0 && structs.Length > 20);
        }
    }
}
