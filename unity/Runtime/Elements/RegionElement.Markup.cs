#if UNITY_2023_2_OR_NEWER
using Unity.Properties;
#endif
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    // What UXML, USS and data binding can set.
    [UxmlElement]
    public sealed partial class RegionElement
    {
        private const float DefaultMaxZoom = 100;

        private static readonly CustomStyleProperty<Color> CoastColor = new CustomStyleProperty<Color>("--coast-color");
        private static readonly CustomStyleProperty<float> CoastWidth = new CustomStyleProperty<float>("--coast-width");

#if UNITY_2023_2_OR_NEWER
        private static readonly BindingId WindowProperty = new BindingId(nameof(Window));
#endif

        // What a new element shows. It has no properties.
        private readonly RegionMap sample;

        private string resource = "";

        // What the layer was left with when the resource was not found. Builds fail until it has another map.
        private RegionMap mapInPlaceOfResource;

        // The properties wait for a map of the user's that has them, which may be given later.
        private string colorBy = "";
        private string groupBy = "";
        private bool isColorByPending;
        private bool isGroupByPending;
        private bool isApplyingProperties;
        private RegionMap mapWithProperties;

        /// <summary>An imported map. UXML can name one from Unity 2023.2.</summary>
        [UxmlAttribute("asset")]
        [CreateProperty]
        public RegionAsset Asset
        {
            get => layer.Asset;
            set => layer.Asset = value;
        }

        /// <summary>The path of an imported map in a Resources folder, which sets <see cref="Asset"/>.</summary>
        [UxmlAttribute("resource")]
        [CreateProperty]
        public string Resource
        {
            get => resource;
            set
            {
                if (Setter.Change(ref resource, value ?? ""))
                {
                    LoadResource();
                }
            }
        }

        /// <summary>A numeric property by which to colour the regions.</summary>
        [UxmlAttribute("color-by")]
        [CreateProperty]
        public string ColorBy
        {
            get => colorBy;
            set
            {
                if (Setter.Change(ref colorBy, value ?? ""))
                {
                    isColorByPending = true;
                    FollowLayer();
                }
            }
        }

        /// <summary>A property. The regions that have the same value of it get the same owner.</summary>
        [UxmlAttribute("group-by")]
        [CreateProperty]
        public string GroupBy
        {
            get => groupBy;
            set
            {
                if (Setter.Change(ref groupBy, value ?? ""))
                {
                    isGroupByPending = true;
                    FollowLayer();
                }
            }
        }

        /// <summary>Whether edges with nothing beyond them have the look of a coast.</summary>
        [UxmlAttribute("own-coast")]
        [CreateProperty]
        public bool OwnCoast
        {
            get => mapStyle.ownCoast;
            set => Set(ref mapStyle.ownCoast, value);
        }

        /// <summary>Whether dragging pans the map and the wheel zooms it.</summary>
        [UxmlAttribute("navigable")]
        [CreateProperty]
        public bool Navigable { get; set; }

        /// <summary>The greatest magnification, where 1 shows the whole map.</summary>
        [UxmlAttribute("max-zoom")]
        [CreateProperty]
        public float MaxZoom { get; set; } = DefaultMaxZoom;

        /// <summary>The part of the map to show, in its own x and z. With no size it is the whole map.</summary>
        [CreateProperty]
        public Rect Window
        {
            get => view.Window;
            set
            {
                if (!view.Window.Equals(value))
                {
                    view.Window = value;
                    AnnounceWindow();
                }
            }
        }

        // Unless it is told, a two-way binding would put back the window that the user has just dragged.
        private void AnnounceWindow()
        {
            SetDirty();
#if UNITY_2023_2_OR_NEWER
            NotifyPropertyChanged(WindowProperty);
#endif
        }

        private void LoadResource()
        {
            Asset = resource.Length > 0 ? Resources.Load<RegionAsset>(resource) : null;
            mapInPlaceOfResource = resource.Length > 0 && Asset == null ? layer.Map : null;
            SetDirty();
        }

        private void RequireResource()
        {
            if (mapInPlaceOfResource != null && mapInPlaceOfResource == layer.Map)
            {
                throw new MeshwrightException(MeshwrightError.InvalidArgument,
                    $"no Resources folder has the map \"{resource}\". Leave out its file's extension");
            }
        }

        // A script may ask for the owners, or colour them, before the first build, which must not then undo its work.
        private void FollowLayer()
        {
            SetDirty();
            try
            {
                ApplyProperties();
            }
            catch (MeshwrightException)
            {
                // The map lacks a property. The next build reports that, unless another map has been given by then.
            }
        }

        private void ApplyProperties()
        {
            // The layer announces the changes that are made here, too.
            if (isApplyingProperties || layer.Map == sample)
            {
                return;
            }

            isApplyingProperties = true;
            try
            {
                ApplyPendingProperties();
            }
            finally
            {
                isApplyingProperties = false;
            }
        }

        private void ApplyPendingProperties()
        {
            // The layer lets go of a property that a map lacks, and the attribute stays for the next map that has it.
            if (Setter.Change(ref mapWithProperties, layer.Map))
            {
                isColorByPending |= !layer.IsColoredByProperty && layer.HasProperty(colorBy);
                isGroupByPending |= !layer.IsGrouped && layer.HasProperty(groupBy);
            }

            if (isColorByPending && colorBy.Length > 0)
            {
                layer.ColorBy(colorBy);
            }
            else if (isColorByPending)
            {
                layer.SetPalette(default);
            }

            isColorByPending = false;
            if (isGroupByPending)
            {
                layer.GroupBy(groupBy);
                isGroupByPending = false;
            }
        }

        private void BindStyles()
        {
            MapStyle map = mapStyle;
            BindColor("--border-color", () => regionStyle.borderColor, value => regionStyle.borderColor = value);
            BindNumber("--border-width", () => regionStyle.borderWidth, value => regionStyle.borderWidth = value);
            BindColor("--owner-border-color", () => map.ownerBorder.color, value => map.ownerBorder.color = value);
            BindNumber("--owner-border-width", () => map.ownerBorder.width, value => map.ownerBorder.width = value);
            BindColor("--selection-color", () => map.selectionBorder.color, value => map.selectionBorder.color = value);
            BindNumber("--selection-width", () => map.selectionBorder.width, value => map.selectionBorder.width = value);
            BindNumber("--band-width", () => map.bandWidth, value => map.bandWidth = value);
            BindColor(CoastColor.name, () => map.coast.color, value => map.coast.color = value);
            BindNumber(CoastWidth.name, () => map.coast.width, value => map.coast.width = value);
            BindSwitch(custom => custom.TryGetValue(CoastColor, out _) || custom.TryGetValue(CoastWidth, out _),
                () => map.ownCoast, value => map.ownCoast = value);
        }

#if !UNITY_2023_2_OR_NEWER
        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlFactory : UxmlFactory<RegionElement, UxmlTraits>
        {
        }

        [UnityEngine.Scripting.Preserve]
        public new sealed class UxmlTraits : VisualElement.UxmlTraits
        {
            private readonly UxmlStringAttributeDescription resource = new() { name = "resource" };
            private readonly UxmlStringAttributeDescription colorBy = new() { name = "color-by" };
            private readonly UxmlStringAttributeDescription groupBy = new() { name = "group-by" };
            private readonly UxmlBoolAttributeDescription ownCoast = new() { name = "own-coast" };
            private readonly UxmlBoolAttributeDescription navigable = new() { name = "navigable" };
            private readonly UxmlFloatAttributeDescription maxZoom = new() { name = "max-zoom", defaultValue = DefaultMaxZoom };

            public override void Init(VisualElement ve, IUxmlAttributes bag, CreationContext cc)
            {
                base.Init(ve, bag, cc);
                var element = (RegionElement)ve;
                element.Resource = resource.GetValueFromBag(bag, cc);
                element.ColorBy = colorBy.GetValueFromBag(bag, cc);
                element.GroupBy = groupBy.GetValueFromBag(bag, cc);
                element.OwnCoast = ownCoast.GetValueFromBag(bag, cc);
                element.Navigable = navigable.GetValueFromBag(bag, cc);
                element.MaxZoom = maxZoom.GetValueFromBag(bag, cc);
            }
        }
#endif
    }
}
