using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.EditorTools;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Adds, slides, resizes and deletes the openings of a wall.</summary>
    [EditorTool(Name, typeof(PathMesh))]
    internal sealed class OpeningTool : SceneTool
    {
        public const string Name = "Edit Openings";

        private const string Help = "Drag an opening's middle to slide it along the wall, or another dot to resize it. "
            + "Ctrl-click its middle to delete it.";

        // As a share of a handle's size.
        private const float MiddleSize = 0.08f;

        // How near the pointer must come to an opening's middle, in screen points.
        private const float Reach = 9;

        // Each step of the search for the place under the pointer either moves, or halves its stride.
        private const int SearchSteps = 96;

        // From the dragged opening's place on the screen to the pointer, and the offset from the path of that place.
        private Vector2 grip;
        private Vector2 gripOffset;

        protected override string Title => Name;

        protected override string IconName => "Path.png";

        private PathMesh Wall => (PathMesh)target;

        public static bool CanEdit(PathMesh wall) => wall.Style.profile != PathProfile.Ribbon;

        /// <summary>Draws the tool's button in the inspector, and while it is on, those that add openings.</summary>
        public static void DrawButtons(PathMesh wall)
        {
            if (!DrawToggle<OpeningTool>(wall, Name, Help) || wall.Error != null)
            {
                return;
            }

            PathOpening door = wall.NewDoor(0);
            if (GUILayout.Button("Add Door"))
            {
                Add(wall, door);
            }

            if (GUILayout.Button("Add Window"))
            {
                Add(wall, new PathOpening(0, door.width, door.top / 2, door.top));
            }

            if (GUILayout.Button("Add Battlements"))
            {
                Add(wall, PathOpening.Battlements(door.width / 2, door.width / 2, door.width));
            }
        }

        public override bool IsAvailable() => target is PathMesh wall && CanEdit(wall);

        protected override void OnSceneGUI(EditorWindow window)
        {
            // An edit in the inspector may be faulty, which only a build tells.
            Wall.Refresh();
            Color before = Handles.color;
            Handles.color = Color.cyan;
            for (int i = 0; i < Wall.Openings.Count && Wall.Error == null; i++)
            {
                if (Wall.TryGetLocalFrame(i, out OpeningFrame frame))
                {
                    DoHandles(frame);
                }
            }

            Handles.color = before;
        }

        private static void Add(PathMesh wall, PathOpening opening)
        {
            if (opening.repeat == OpeningRepeat.Once && opening.width > 0 && wall.TryMeasure(0, out MeasuredPath measured))
            {
                opening.distance = FindRoom(wall, measured, opening.width);
            }

            Undoable.Change(wall, "Add Opening", () => wall.Openings.Add(opening));
            wall.SetDirty();
        }

        /// <summary>The place, clear of any corner, that is furthest from the ends and the other openings.</summary>
        private static float FindRoom(PathMesh wall, MeasuredPath measured, float width)
        {
            var frames = new List<OpeningFrame>();
            wall.GetOpeningFrames(frames);
            float[] taken = frames.Where(frame => wall.Openings[frame.Opening].repeat != OpeningRepeat.Fitted)
                .Select(frame => frame.Distance).Append(0).Append(measured.Length).ToArray();
            var posts = new List<float>();
            measured.Space(2 * width, posts);
            return posts.Zip(posts.Skip(1), (start, end) => (start + end) / 2)
                .OrderByDescending(place => taken.Min(other => Math.Abs(place - other))).FirstOrDefault();
        }

        private void DoHandles(OpeningFrame frame)
        {
            Transform space = Wall.transform;
            Vector3 up = space.TransformVector(frame.Up);
            Vector3 along = space.TransformVector(Vector3.Cross(frame.Forward, frame.Up));
            Vector3 sill = space.TransformPoint(frame.Position);
            Vector3 middle = sill + (up * (frame.Size.y / 2));
            DrawOutline(middle, along * (frame.Size.x / 2), up * (frame.Size.y / 2));

            DoHeights(frame, sill, up);
            if (Wall.Openings[frame.Opening].repeat != OpeningRepeat.Fitted)
            {
                DoSides(frame, middle, along);
                DoSpacing(frame, middle);
            }

            // This comes last, because it may delete the opening.
            DoMiddle(frame, middle);
        }

        private static void DrawOutline(Vector3 middle, Vector3 halfWidth, Vector3 halfHeight)
        {
            foreach (float side in new[] { -1, 1 })
            {
                Handles.DrawLine(middle + (halfWidth * side) - halfHeight, middle + (halfWidth * side) + halfHeight);
                Handles.DrawLine(middle + (halfHeight * side) - halfWidth, middle + (halfHeight * side) + halfWidth);
            }
        }

        // The frame stops at the wall's foot and top, so its knobs do too.
        private void DoHeights(OpeningFrame frame, Vector3 sill, Vector3 up)
        {
            PathOpening opening = Wall.Openings[frame.Opening];
            float wallHeight = Measured(opening).Sample(frame.Distance).Height;
            float foot = opening.anchor == OpeningAnchor.Top ? -wallHeight : 0;
            float top = foot + wallHeight;
            float shownBottom = Math.Min(Math.Max(opening.bottom, foot), top);
            if (DoKnob(sill, up, 0) is float rise)
            {
                opening.bottom = Math.Min(Math.Max(shownBottom + rise, foot), opening.top);
                Store(frame.Opening, opening, "Move Sill");
            }

            if (DoKnob(sill, up, frame.Size.y) is float height)
            {
                opening.top = Math.Max(Math.Min(shownBottom + height, top), opening.bottom);
                Store(frame.Opening, opening, "Move Top");
            }
        }

        // One side moves, and the other stays.
        private void DoSides(OpeningFrame frame, Vector3 middle, Vector3 along)
        {
            foreach (float side in new[] { -1, 1 })
            {
                if (DoKnob(middle, along * side, frame.Size.x / 2) is float reach)
                {
                    PathOpening opening = Wall.Openings[frame.Opening];
                    float growth = Math.Max(reach - (frame.Size.x / 2), -opening.width);
                    opening.width += growth;
                    opening.distance += side * growth / 2;
                    Store(frame.Opening, opening, "Resize Opening");
                }
            }
        }

        private void DoSpacing(OpeningFrame first, Vector3 middle)
        {
            if (!Wall.TryGetLocalFrame(first.Opening, out OpeningFrame second, copy: 1))
            {
                return;
            }

            PathOpening opening = Wall.Openings[first.Opening];
            Vector3 next = Wall.transform.TransformPoint(second.Position + (second.Up * (second.Size.y / 2)));
            if (DoKnob(middle, next - middle, 1) is float factor && factor > 0)
            {
                // Copies that overlap would only merge.
                opening.spacing = Math.Max(opening.spacing * factor, opening.width);
                Store(first.Opening, opening, "Change Spacing");
            }
        }

        private void DoMiddle(OpeningFrame frame, Vector3 middle)
        {
            int control = GUIUtility.GetControlID(FocusType.Passive);
            Event input = Event.current;
            PathOpening opening = Wall.Openings[frame.Opening];
            switch (input.GetTypeForControl(control))
            {
                case EventType.Layout when Vector2.Distance(HandleUtility.WorldToGUIPoint(middle), input.mousePosition) < Reach:
                    HandleUtility.AddControl(control, 0);
                    return;
                case EventType.Repaint:
                    float size = MiddleSize * HandleUtility.GetHandleSize(middle);
                    Handles.DotHandleCap(control, middle, Quaternion.identity, size, EventType.Repaint);
                    return;
                case EventType.MouseDown when input.button == 0 && !input.alt && HandleUtility.nearestControl == control:
                    Press(frame, control, input.mousePosition);
                    break;
                case EventType.MouseDrag when GUIUtility.hotControl == control:
                    opening.distance = FindUnder(opening, input.mousePosition - grip);
                    Store(frame.Opening, opening, "Slide Opening");
                    break;
                case EventType.MouseUp when GUIUtility.hotControl == control && input.button == 0:
                    GUIUtility.hotControl = 0;
                    break;
                default:
                    return;
            }

            input.Use();
        }

        private void Press(OpeningFrame frame, int control, Vector2 pointer)
        {
            PathOpening opening = Wall.Openings[frame.Opening];
            if (EditorGUI.actionKey)
            {
                Undoable.Change(Wall, "Delete Opening", () => Wall.Openings.RemoveAt(frame.Opening));
                Wall.SetDirty();
            }
            else if (opening.repeat != OpeningRepeat.Fitted)
            {
                GUIUtility.hotControl = control;
                Vector3 fromPath = frame.Position - Measured(opening).Sample(frame.Distance).Position;
                gripOffset = new Vector2(Vector3.Dot(fromPath, frame.Forward), Vector3.Dot(fromPath, frame.Up) + (frame.Size.y / 2));
                grip = pointer - Project(opening, opening.distance);
            }
        }

        /// <summary>
        /// Walks along the wall from an opening to the place that is shown nearest to a point, by a compass search. Walking
        /// keeps it from jumping to another part of the wall that lies behind.
        /// </summary>
        private float FindUnder(PathOpening opening, Vector2 point)
        {
            float distance = opening.distance;
            float Gap(float place) => Vector2.Distance(Project(opening, place), point);
            float stride = Math.Max(opening.width, opening.top - opening.bottom);
            for (int step = 0; step < SearchSteps; step++)
            {
                float better = Gap(distance + stride) < Gap(distance - stride) ? distance + stride : distance - stride;
                if (Gap(better) < Gap(distance))
                {
                    distance = better;
                }
                else
                {
                    stride /= 2;
                }
            }

            // Past an open path's end every distance is shown at that end, and a loop's are shown again.
            MeasuredPath measured = Measured(opening);
            distance = measured.Nearest(measured.Sample(distance).Position).Distance;
            float cell = EditorSnapSettings.move.x;
            return EditorSnapSettings.gridSnapEnabled && cell > 0 ? cell * (float)Math.Round(distance / cell) : distance;
        }

        private Vector2 Project(PathOpening opening, float distance) =>
            HandleUtility.WorldToGUIPoint(Wall.transform.TransformPoint(Measured(opening).Sample(distance, gripOffset).Position));

        // One that is in every path is edited in the first.
        private MeasuredPath Measured(PathOpening opening) => Wall.GetMeasured(Math.Max(opening.path, 0));

        private void Store(int index, PathOpening opening, string name)
        {
            Undoable.Change(Wall, name, () => Wall.Openings[index] = opening);
            Wall.SetDirty();
        }
    }
}
