namespace UnityEngine.EventSystems
{
    public static partial class ExecuteEvents
    {
        public delegate void EventFunction<T1>(T1 handler, PointerEventData eventData);

        public static EventFunction<IPointerClickHandler> pointerClickHandler { get; } =
            (handler, eventData) => handler.OnPointerClick(eventData);

        /// <summary>Calls the handlers of the nearest object, from the root upwards, that has any.</summary>
        public static GameObject ExecuteHierarchy<T>(
            GameObject root, PointerEventData eventData, EventFunction<T> callbackFunction)
        {
            var handlers = new System.Collections.Generic.List<T>();
            for (Transform holder = root.transform; holder != null; holder = holder.parent)
            {
                holder.GetComponents(handlers);
                handlers.ForEach(handler => callbackFunction(handler, eventData));
                if (handlers.Count > 0)
                {
                    return holder.gameObject;
                }
            }

            return null;
        }
    }
}
