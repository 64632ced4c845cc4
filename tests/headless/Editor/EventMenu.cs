using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Headless
{
    /// <summary>The methods and property setters that the inspector of a UnityEvent offers.</summary>
    public static class EventMenu
    {
        private static readonly Type[] Constants = { typeof(float), typeof(int), typeof(bool), typeof(string) };

        /// <summary>Those that take the event's own arguments.</summary>
        public static string[] Dynamic(Type component, params Type[] arguments) =>
            Names(component, parameters => parameters.SequenceEqual(arguments));

        /// <summary>Those that take nothing, or one value that is typed into the inspector.</summary>
        public static string[] Static(Type component) => Names(component, parameters => parameters.Length <= 1
            && parameters.All(type => Constants.Contains(type) || typeof(UnityEngine.Object).IsAssignableFrom(type)));

        private static string[] Names(Type component, Func<Type[], bool> fits)
        {
            IEnumerable<MethodInfo> methods = component.GetMethods(BindingFlags.Public | BindingFlags.Instance)
                .Where(method => !method.IsSpecialName || method.Name.StartsWith("set_"));
            return methods.Where(method => method.ReturnType == typeof(void))
                .Where(method => fits(method.GetParameters().Select(parameter => parameter.ParameterType).ToArray()))
                .Select(method => method.IsSpecialName ? method.Name.Substring(4) : method.Name).ToArray();
        }
    }
}
