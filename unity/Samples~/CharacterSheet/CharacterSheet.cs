using UnityEngine;
using UnityEngine.UI;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object under a canvas. It shows one character after another, what a sword would do for each,
    /// a tooltip for the stat under the pointer, and the damage of their recent blows.
    /// </summary>
    [RequireComponent(typeof(RadarGraphic))]
    public sealed class CharacterSheet : MonoBehaviour
    {
        private const int Character = 0;
        private const int WithSword = 1;
        private const int BlowsShown = 120;
        private const float SecondsPerBlow = 0.05f;

#if UNITY_2022_2_OR_NEWER
        private const string BuiltInFont = "LegacyRuntime.ttf";
#else
        private const string BuiltInFont = "Arial.ttf";
#endif

        private static readonly string[] Stats = { "Strength", "Agility", "Vitality", "Wits", "Spirit", "Luck" };
        private static readonly float[] SwordBonus = { 4, -3, 2, 0, 0, 3 };

        // The rogue's spirit has never been tested, so it is missing.
        private static readonly (string Name, float[] Stats)[] Party =
        {
            ("Knight", new float[] { 15, 9, 16, 6, 8, 11 }),
            ("Mage", new float[] { 5, 12, 8, 20, 16, 10 }),
            ("Rogue", new float[] { 10, 19, 11, 12, float.NaN, 16 }),
        };

        [Tooltip("How long each character is shown.")]
        public float seconds = 2;

        private readonly float[] statsWithSword = new float[Stats.Length];
        private readonly System.Random dice = new System.Random(1);
        private RadarGraphic radar;
        private LineGraphic damage;
        private Image tooltip;
        private Text tooltipText;
        private float shownFor;
        private float sinceBlow;
        private int member;

        private static T AddChild<T>(Component parent, string name, Vector2 size)
            where T : Graphic
        {
            T child = new GameObject(name, typeof(RectTransform)).AddComponent<T>();
            child.transform.SetParent(parent.transform, false);
            child.rectTransform.sizeDelta = size;
            child.raycastTarget = false;
            return child;
        }

        private void Start()
        {
            SetUpRadar();
            SetUpDamageGraph();
            SetUpTooltip();
            Show(0);
        }

        private void Update()
        {
            shownFor += Time.unscaledDeltaTime;
            if (shownFor > seconds)
            {
                Show((member + 1) % Party.Length);
            }

            sinceBlow += Time.unscaledDeltaTime;
            if (sinceBlow >= SecondsPerBlow)
            {
                sinceBlow = 0;
                Strike();
            }
        }

        private void SetUpRadar()
        {
            radar = GetComponent<RadarGraphic>();
            radar.rectTransform.sizeDelta = new Vector2(380, 340);
            radar.SetRange(0, 20);
            radar.Labels.showValues = true;
            radar.Labels.legend = RadarLegend.Above;

            RadarChart chart = radar.Chart;
            chart.SetAxisNames(Stats);
            chart.Easing = RadarEasing.Out;
            chart.Style.markerSize = 6;
            chart.SetValues(new float[Stats.Length], Character);
            chart.SetValues(new float[Stats.Length], WithSword);
            chart.GetSeries(WithSword).name = "With the sword";
            chart.SetSeriesColors(WithSword, default, new Color32(255, 200, 80, 255));
            chart.SetSeriesLook(WithSword, new SeriesLook
            {
                display = SeriesDisplay.Hollow,
                outlineWidth = 2,
                dashLength = 6,
                gapLength = 4,
            });
            radar.OnClick.AddListener(ToggleFromLegend);
        }

        private void SetUpDamageGraph()
        {
            var red = new Color32(255, 110, 90, 255);
            damage = AddChild<LineGraphic>(this, "Damage", new Vector2(340, 80));
            damage.transform.localPosition = radar.rectTransform.rect.center + new Vector2(0, -225);
            damage.Width = 1.5f;
            damage.Style.color = red;
            damage.Graph.Style.x = GraphAxis.Fit();
            damage.Graph.Style.y = GraphAxis.Fixed(0, 60, gridCells: 3);
            damage.Series.Area.SetFading(new Color32(red.r, red.g, red.b, 140));
            damage.Series.Clear();
            damage.Series.Limit = BlowsShown;
            for (int blow = 0; blow < BlowsShown; blow++)
            {
                Strike();
            }
        }

        private void SetUpTooltip()
        {
            tooltip = AddChild<Image>(this, "Tooltip", new Vector2(170, 42));
            tooltip.color = new Color(0.05f, 0.06f, 0.09f, 0.9f);
            tooltipText = AddChild<Text>(tooltip, "Text", tooltip.rectTransform.sizeDelta);
            tooltipText.font = Resources.GetBuiltinResource<Font>(BuiltInFont);
            tooltipText.alignment = TextAnchor.MiddleCenter;
            tooltip.gameObject.SetActive(false);
            radar.OnHover.AddListener((axis, series) => ShowTooltip(axis));
        }

        private void Show(int next)
        {
            member = next;
            shownFor = 0;
            float[] stats = Party[member].Stats;
            for (int axis = 0; axis < stats.Length; axis++)
            {
                statsWithSword[axis] = stats[axis] + SwordBonus[axis];
            }

            radar.Chart.GetSeries(Character).name = Party[member].Name;
            radar.AnimateTo(stats, 0.6f);
            radar.AnimateTo(new System.ReadOnlySpan<float>(statsWithSword), 0.6f, WithSword);
            ShowTooltip(radar.Hovered.Axis);
        }

        // One blow in twelve is critical, and does twice the damage.
        private void Strike()
        {
            float strength = Party[member].Stats[0];
            float blow = strength * (1 + (0.8f * (float)dice.NextDouble()));
            damage.Series.Append(dice.Next(12) == 0 ? 2 * blow : blow);
        }

        private void ShowTooltip(int axis)
        {
            tooltip.gameObject.SetActive(axis >= 0);
            if (axis >= 0)
            {
                float value = Party[member].Stats[axis];
                tooltipText.text = float.IsNaN(value)
                    ? $"{Stats[axis]} is unknown"
                    : $"{Stats[axis]} {value}\n{SwordBonus[axis]:+0;-0;+0} with the sword";
                tooltip.transform.localPosition = radar.GetAxisTip(axis) + new Vector2(0, -45);
            }
        }

        private void ToggleFromLegend(int axis, int series)
        {
            if (axis < 0)
            {
                radar.Chart.SetSeriesVisible(series, radar.Chart.GetSeries(series).hidden);
            }
        }
    }
}
