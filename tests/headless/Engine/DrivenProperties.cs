using System.Collections.Generic;
using Headless;

namespace UnityEngine
{
    /// <summary>It is internal in Unity too. The stand-in drives only meshes.</summary>
    internal class DrivenPropertyManager
    {
        private static readonly List<(Object Driver, Component Target)> Driven = new List<(Object, Component)>();

        public static void TryRegisterProperty(Object driver, Object target, string propertyPath)
        {
            Engine.Require(propertyPath == "m_Mesh", "there is no such property");
            if (target is Component { Undriven: null } component)
            {
                component.Undriven = Serializer.Save(component);
                Driven.Add((driver, component));
            }
        }

        public static void UnregisterProperties(Object driver)
        {
            Driven.FindAll(entry => ReferenceEquals(entry.Driver, driver)).ForEach(entry => entry.Target.Undriven = null);
            Driven.RemoveAll(entry => entry.Target.Undriven == null);
        }
    }
}
