using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// The Scene view's tool for a component's points. It draws them, and gives the selection arrows.
    /// </summary>
    internal abstract class PointTool : SceneTool
    {
        public const string Help =
            "Click to add a point, or on an edge to insert one. Shift-click or drag a box to select several, and "
            + "drag to move them. Delete, or Ctrl-click (Cmd-click), removes them.";

        // With more points than this in view, only those within some screen points of the pointer are drawn.
        private const int MostDrawn = 2000;
        private const float CrowdedReach = 40;

        // As a share of a handle's size.
        private const float DotSize = 0.04f;

        private static readonly Color BoxFill = new Color(0.4f, 0.6f, 1, 0.15f);

        private PointGestures gestures;

        internal PointEdits Edits { get; private set; }

        protected override string IconName => "PointTool.png";

        protected abstract PointSource CreateSource();

        protected override void OnSceneGUI(EditorWindow window)
        {
            Event input = Event.current;
            int control = GUIUtility.GetControlID(FocusType.Passive);
            Refresh();
            if (input.type == EventType.Repaint)
            {
                Draw(new Rect(Vector2.zero, window.position.size), input.mousePosition);
            }
            else if (input.type == EventType.MouseMove)
            {
                window.Repaint();
            }

            if (Edits.Active != null && Edits.OpenRing == null && !gestures.IsExtending)
            {
                DoHandles();
            }

            gestures.Handle(input, control);
        }

        /// <summary>The handles of the selection, which is not empty.</summary>
        protected virtual void DoHandles()
        {
            PointSpace space = Edits.Source.Space;
            Vector3 center = Edits.SelectionCenter;
            Vector3 world = space.ToWorld(center);
            EditorGUI.BeginChangeCheck();
            Vector3 moved = Handles.PositionHandle(world, Tools.handleRotation);
            if (EditorGUI.EndChangeCheck())
            {
                Edits.BeginMove(center, Event.current.shift);
                Edits.MoveTo(center + space.VectorFromWorld(moved - world));
            }
        }

        protected void Refresh()
        {
            if (Edits == null || Edits.Source.Owner != target)
            {
                Edits = new PointEdits(CreateSource());
                gestures = new PointGestures(Edits);
            }

            Edits.Refresh(GUIUtility.hotControl != 0);
        }

        private void Draw(Rect view, Vector2 pointer)
        {
            ScreenPoints screen = gestures.Screen;
            List<PointId> shown = screen.Near(view).Take(MostDrawn + 1).ToList();
            if (shown.Count > MostDrawn)
            {
                shown = screen.Near(ScreenPoints.Around(pointer, CrowdedReach)).Take(MostDrawn).ToList();
            }

            Color before = Handles.color;
            foreach (PointId point in shown)
            {
                bool isOpen = point.Chain == Edits.OpenRing;
                Handles.color = isOpen ? Color.cyan : Color.white;
                DrawDot(screen.ToWorld(point));
                if (Edits.Chains.After(point) is PointId next && !(isOpen && next.Index == 0))
                {
                    Handles.DrawLine(screen.ToWorld(point), screen.ToWorld(next));
                }
            }

            Handles.color = Color.yellow;
            foreach (PointId point in Edits.Selected.Take(MostDrawn))
            {
                DrawDot(screen.ToWorld(point));
            }

            Handles.color = before;
            if (gestures.Box is Rect box)
            {
                Handles.BeginGUI();
                EditorGUI.DrawRect(box, BoxFill);
                Handles.EndGUI();
            }
        }

        private static void DrawDot(Vector3 world) =>
            Handles.DotHandleCap(
                0, world, Quaternion.identity, DotSize * HandleUtility.GetHandleSize(world), EventType.Repaint);
    }
}
