using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>
    /// Looks things up in the properties of features, as maps and line sets save them: keys and values in turn, and
    /// the entry at which those of each feature start.
    /// </summary>
    internal static class FeatureProperties
    {
        public static string TextAt(string[] texts, int feature) => (uint)feature < texts.Length ? texts[feature] : "";

        /// <summary>A value, or null. The key "id" gives the feature's id where no property has that key.</summary>
        public static string Find(string[] properties, int[] offsets, string[] ids, int feature, string key)
        {
            if (feature < 0 || feature >= offsets.Length - 1)
            {
                return null;
            }

            for (int i = offsets[feature]; i < Math.Min(offsets[feature + 1], properties.Length); i += 2)
            {
                if (properties[i] == key)
                {
                    return properties[i + 1];
                }
            }

            return key == "id" && TextAt(ids, feature) != "" ? ids[feature] : null;
        }

        /// <summary>Each key once, in the order of their first use.</summary>
        public static string[] Keys(string[] properties)
        {
            var seen = new HashSet<string>();
            var keys = new List<string>();
            for (int i = 0; i < properties.Length; i += 2)
            {
                if (seen.Add(properties[i]))
                {
                    keys.Add(properties[i]);
                }
            }

            return keys.ToArray();
        }
    }
}
