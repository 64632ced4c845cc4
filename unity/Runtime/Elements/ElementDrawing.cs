using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace Meshwright
{
    /// <summary>
    /// The child of an element that paints its last good mesh, a page of 16-bit indices at a time. Unity 6 limits each
    /// allocation to 65,535 vertices. Earlier releases limit each element, so there every further page has a child.
    /// </summary>
    internal sealed class ElementDrawing : VisualElement
    {
        public Texture Texture;

        /// <summary>Whether the mesh may have triangles that face away. A canvas draws those, and UI Toolkit does not.</summary>
        public bool MayFold;

#if UNITY_6000_0_OR_NEWER
        private const int PagesPerElement = int.MaxValue;
#else
        private const int PagesPerElement = 1;
#endif

        private readonly List<VisualElement> furtherPainters = new List<VisualElement>();
        private ElementMesh mesh;
        private bool isHidden;

        public ElementDrawing() => MakePainter(this, 0);

        /// <summary>Paints a copy of a buffer from now on, with its origin at a local point.</summary>
        public void Show(MeshBuffer built, Vector2 localOrigin)
        {
            mesh ??= new ElementMesh();
            mesh.Take(built, localOrigin, MayFold);
            while ((long)(furtherPainters.Count + 1) * PagesPerElement < mesh.PageCount)
            {
                // Pages are painted in order, and under any labels.
                var painter = new VisualElement();
                Insert(furtherPainters.Count, painter);
                furtherPainters.Add(painter);
                MakePainter(painter, furtherPainters.Count);
            }

            if (isHidden)
            {
                isHidden = false;
                style.visibility = StyleKeyword.Null;
            }

            Repaint();
        }

        /// <summary>Shows nothing, not even the labels.</summary>
        public void Hide()
        {
            isHidden = true;
            style.visibility = Visibility.Hidden;
            Repaint();
        }

        public void Release()
        {
            mesh?.Dispose();
            mesh = null;
        }

        private void MakePainter(VisualElement painter, int firstPage)
        {
            painter.pickingMode = PickingMode.Ignore;
            painter.StretchToParentSize();
            painter.generateVisualContent = context => Paint(context, firstPage);
        }

        private void Paint(MeshGenerationContext context, int firstPage)
        {
            int pageCount = isHidden || mesh == null ? 0 : mesh.PageCount;
            for (int page = firstPage; page < pageCount && page - firstPage < PagesPerElement; page++)
            {
                mesh.Paint(context, page, Texture);
            }
        }

        private void Repaint()
        {
            MarkDirtyRepaint();
            for (int i = 0; i < furtherPainters.Count; i++)
            {
                furtherPainters[i].MarkDirtyRepaint();
            }
        }
    }
}
