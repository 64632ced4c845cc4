using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Meshwright.Headless")]

#if !UNITY_2023_2_OR_NEWER
// A player finds UXML factories by reflection, so the linker would drop an element that only UXML names.
[assembly: UnityEngine.Scripting.AlwaysLinkAssembly]
#endif
