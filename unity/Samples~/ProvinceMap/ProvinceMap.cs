using System.Text;
using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object under a canvas, in a scene with an EventSystem. A click claims a province.
    /// </summary>
    [RequireComponent(typeof(RegionGraphic))]
    public sealed class ProvinceMap : MonoBehaviour
    {
        private const string Provinces = @"{""type"": ""FeatureCollection"", ""features"": [
            {""type"": ""Feature"", ""properties"": {""name"": ""Westmarch""},
             ""geometry"": {""type"": ""Polygon"", ""coordinates"": [[[0,2],[1,6],[3,8],[5,7],[4,5],[5,3],[3,0],[0,2]]]}},
            {""type"": ""Feature"", ""properties"": {""name"": ""Lakeland""},
             ""geometry"": {""type"": ""Polygon"", ""coordinates"": [[[5,7],[8,9],[11,7],[10,4],[7,4],[5,3],[4,5],[5,7]], [[7,6],[8,7],[9,6],[8,5.4],[7,6]]]}},
            {""type"": ""Feature"", ""properties"": {""name"": ""The Shore""},
             ""geometry"": {""type"": ""MultiPolygon"", ""coordinates"": [[[[3,0],[5,3],[7,4],[10,4],[8,1],[6,1],[3,0]]], [[[10,0],[10,2],[12,1],[10,0]]]]}}]}";

        public Color claimedColor = new Color(0.85f, 0.25f, 0.25f, 1);

        private void Start()
        {
            RegionGraphic graphic = GetComponent<RegionGraphic>();
            RegionLayer layer = graphic.Layer;
            layer.Map = RegionMap.Read(Encoding.UTF8.GetBytes(Provinces));
            graphic.OnClick.AddListener(region =>
            {
                layer.SetColor(region, claimedColor);
                Debug.Log($"Claimed {layer.Map.GetName(region)}");
            });
        }
    }
}
