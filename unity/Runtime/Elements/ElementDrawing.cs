using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// The child of an element that paints its last good mesh. Each page after the first has a child of its own, so that
    /// a change repaints only its pages. Before Unity 6, no element could hold more than 65,535 vertices either.
    /// </summary>
    internal sealed class ElementDrawing : VisualElement
    {
        public Texture Texture;

        /// <summary>Whether the mesh may have triangles that face away. A canvas draws those, and UI Toolkit does not.</summary>
        public bool MayFold;

        private readonly List<VisualElement> furtherPainters = new List<VisualElement>();
        private ElementMesh mesh;
        private bool isHidden;

        public ElementDrawing() => MakePainter(this, 0);

        /// <summary>Paints a copy of a buffer from now on, with its origin at a local point.</summary>
        public void Show(MeshBuffer built, Vector2 localOrigin)
        {
            mesh ??= new ElementMesh();
            mesh.Take(built, localOrigin, MayFold);
            if (isHidden)
            {
                isHidden = false;
                style.visibility = StyleKeyword.Null;
            }

            RepaintChangedPages();
        }

        /// <inheritdoc cref="ElementMesh.Amend"/>
        public void Amend(MeshBuffer amended, Vector2 localOrigin, MeshRange recolored, bool hasGrown)
        {
            mesh.Amend(amended, localOrigin, MayFold, recolored, hasGrown);
            RepaintChangedPages();
        }

        /// <summary>Shows nothing, not even the labels.</summary>
        public void Hide()
        {
            isHidden = true;
            style.visibility = Visibility.Hidden;
            for (int page = 0; page <= furtherPainters.Count; page++)
            {
                GetPainter(page).MarkDirtyRepaint();
            }
        }

        public void Release()
        {
            mesh?.Dispose();
            mesh = null;
        }

        private VisualElement GetPainter(int page) => page == 0 ? this : furtherPainters[page - 1];

        private void MakePainter(VisualElement painter, int page)
        {
            painter.pickingMode = PickingMode.Ignore;
            painter.StretchToParentSize();
            painter.generateVisualContent = context => Paint(context, page);
        }

        private void Paint(MeshGenerationContext context, int page)
        {
            if (!isHidden && page < mesh?.PageCount)
            {
                mesh.Paint(context, page, Texture);
            }
        }

        private void RepaintChangedPages()
        {
            while (furtherPainters.Count + 1 < mesh.PageCount)
            {
                // Pages are painted in order, and under any labels.
                var painter = new VisualElement();
                Insert(furtherPainters.Count, painter);
                furtherPainters.Add(painter);
                MakePainter(painter, furtherPainters.Count);
            }

            for (int page = 0; page <= furtherPainters.Count; page++)
            {
                if (mesh.HasChanged(page))
                {
                    GetPainter(page).MarkDirtyRepaint();
                }
            }
        }
    }
}
