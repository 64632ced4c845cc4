using UnityEngine;

namespace Meshwright
{
    // Following the ground. A brush stroke lays again only the regions and borders near it.
    public sealed partial class RegionMesh
    {
        private void PollGround()
        {
            if (ground.Poll(transform, layer.Style.lift))
            {
                SetDirtyIf(IsDirty || Error != null || hasNewMap || !TryFollowGroundEdits());
                RequestUpdate();
            }
        }

        private bool TryFollowGroundEdits()
        {
            if (ground.Edits.Count == 0)
            {
                return false;
            }

            foreach (Rect edit in ground.Edits)
            {
                if (!groundArea.TryListRegions(layer, edit, reshaped))
                {
                    return false;
                }

                InvalidateOverlay(edit);
            }

            return true;
        }
    }
}
