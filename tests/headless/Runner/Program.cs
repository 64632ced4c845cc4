using System;
using System.IO;
using System.Linq;
using System.Reflection;
using NUnit.Framework;

namespace Headless
{
    /// <summary>Runs the NUnit tests whose names hold one of the arguments, or all of them.</summary>
    internal static class Program
    {
        private static int Main(string[] filters)
        {
            Assembly[] assemblies =
            {
                Assembly.LoadFrom(Path.Combine(AppContext.BaseDirectory, "Meshwright.Tests.dll")),
                typeof(Program).Assembly,
            };
            Meshwright.Workers.NoteMainThread();
            int passed = 0, failed = 0, skipped = 0;
            foreach (MethodInfo test in assemblies.SelectMany(assembly => assembly.GetTypes())
                .SelectMany(type => type.GetMethods()))
            {
                string name = $"{test.ReflectedType.Name}.{test.Name}";

                // An explicit test runs only when it is named.
                if (filters.Length > 0 ? !filters.Any(name.Contains) : test.IsDefined(typeof(ExplicitAttribute)))
                {
                    continue;
                }

                var cases = test.GetCustomAttributes<TestCaseAttribute>().Select(testCase => testCase.Arguments);
                foreach (object[] arguments in test.IsDefined(typeof(TestAttribute))
                    ? new[] { Array.Empty<object>() }
                    : cases)
                {
                    Exception[] faults = { Attempt(() => Run(test, arguments)), Attempt(Engine.Reset) };
                    Exception fault = faults.FirstOrDefault(found => found != null && !(found is IgnoreException));
                    Console.Write($"test {name}({string.Join(", ", arguments)}) ... ");
                    if (fault != null)
                    {
                        Console.WriteLine("FAILED\n" + fault);
                        failed++;
                    }
                    else if (faults[0] is IgnoreException reason)
                    {
                        Console.WriteLine("skipped: " + reason.Message);
                        skipped++;
                    }
                    else
                    {
                        Console.WriteLine("ok");
                        passed++;
                    }
                }
            }

            Console.WriteLine($"cs: {passed} passed, {failed} failed, {skipped} skipped");
            return failed == 0 && passed + skipped > 0 ? 0 : 1;
        }

        private static void Run(MethodInfo test, object[] arguments)
        {
            object fixture = Activator.CreateInstance(test.ReflectedType);
            MethodInfo[] methods = test.ReflectedType.GetMethods();
            methods.FirstOrDefault(method => method.IsDefined(typeof(SetUpAttribute)))?.Invoke(fixture, null);
            try
            {
                test.Invoke(fixture, arguments);
            }
            finally
            {
                methods.FirstOrDefault(method => method.IsDefined(typeof(TearDownAttribute)))?.Invoke(fixture, null);
            }
        }

        private static Exception Attempt(Action action)
        {
            try
            {
                action();
                return null;
            }
            catch (Exception error)
            {
                return error is TargetInvocationException ? error.InnerException : error;
            }
        }
    }
}
