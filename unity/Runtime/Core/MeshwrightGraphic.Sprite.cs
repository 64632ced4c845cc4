using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // The texture, and the part of it that a sprite takes.
    public abstract partial class MeshwrightGraphic
    {
        private static readonly Vector4 WholeTexture = new Vector4(0, 0, 1, 1);

        [SerializeField]
        [Tooltip("The texture. Repeating UV modes need a sprite that is not in an atlas.")]
        private Sprite sprite;

        [NonSerialized]
        private Texture spriteTexture;

        public Sprite Sprite
        {
            get => sprite;
            set
            {
                if (Setter.Change(ref sprite, value))
                {
                    SetAllDirty();
                }
            }
        }

        /// <summary>The sprite's texture, or else the material's, as for an Image.</summary>
        public override Texture mainTexture
        {
            get
            {
                Texture texture = sprite != null ? sprite.texture : material.mainTexture;
                return texture != null ? texture : base.mainTexture;
            }
        }

        /// <summary>The sprite's part of its texture: least u and v, then greatest.</summary>
        protected Vector4 SpriteUVs =>
            sprite != null ? UnityEngine.Sprites.DataUtility.GetOuterUV(sprite) : WholeTexture;

        /// <summary>Moves the buffer's UVs into the sprite, for shapes whose style has no rectangle for them.</summary>
        private protected unsafe void FitUVsToSprite(MeshBuffer buffer)
        {
            if (sprite == null)
            {
                return;
            }

            Vector4 rect = SpriteUVs;
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshTarget* target = &buffer.Target)
            {
                MwStatus status = NativeMethods.mw_mesh_fit_uvs(target->Context, &target->Mesh, (float*)&rect);
                new BuildResult(status).ThrowIfFailed(target->Context);
            }
        }

        // An atlas can bind its texture late.
        private void FollowAtlas()
        {
            if (sprite != null && Setter.Change(ref spriteTexture, sprite.texture))
            {
                SetMaterialDirty();
                SetVerticesDirty();
            }
        }
    }
}
