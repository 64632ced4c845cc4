using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object under a canvas. It compares one character after another with the party's average.
    /// </summary>
    [RequireComponent(typeof(RadarGraphic))]
    public sealed class CharacterSheet : MonoBehaviour
    {
        private static readonly float[][] Characters =
        {
            new float[] { 18, 9, 16, 6, 8, 11 }, new float[] { 5, 12, 8, 20, 16, 10 }, new float[]
            {
                10, 19, 11, 12, 0, 17,
            },
        };

        [Tooltip("How long each character is shown.")]
        public float seconds = 2;

        private RadarGraphic radar;
        private float shownFor;
        private int character;

        private void Start()
        {
            radar = GetComponent<RadarGraphic>();
            radar.SetRange(0, 20);
            radar.SetValues(new float[6]);
            radar.Chart.SetValues(new float[] { 11, 13, 12, 13, 8, 13 }, 1);
            radar.Chart.SetSeriesColors(1, new Color32(255, 255, 255, 0), new Color32(255, 255, 255, 110));
            radar.Chart.Style.markerSize = 6;
            radar.AnimateTo(Characters[0], 0.6f);
        }

        private void Update()
        {
            shownFor += Time.unscaledDeltaTime;
            if (shownFor > seconds)
            {
                (shownFor, character) = (0, (character + 1) % Characters.Length);
                radar.AnimateTo(Characters[character], 0.6f);
            }
        }
    }
}
