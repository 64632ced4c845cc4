namespace Meshwright
{
    /// <summary>
    /// One function of the plugin, with its arguments but for the description of the shapes. Each generator has one
    /// method that checks its data, pins it, describes it and then invokes such a call. Calls are structs, so that
    /// they allocate nothing and Burst can compile them.
    /// </summary>
    internal unsafe interface IPluginCall<TDescription>
        where TDescription : unmanaged
    {
        BuildResult Invoke(TDescription* description);
    }
}
