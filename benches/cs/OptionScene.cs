using System;
using System.Linq;
using Meshwright;
using UnityEngine;
using UnityEngine.UIElements;

namespace Headless
{
    /// <summary>One kind of component or element with one input.</summary>
    internal sealed class OptionSubject
    {
        /// <param name="step">A small length in the input's units, for the options that start at zero.</param>
        public OptionSubject(string name, float step, Func<OptionScene> open)
        {
            Name = name;
            Step = step;
            Open = open;
        }

        public string Name { get; }

        public float Step { get; }

        public Func<OptionScene> Open { get; }
    }

    /// <summary>A subject on screen, which builds again in every frame.</summary>
    internal sealed class OptionScene : IDisposable
    {
        private readonly Action<int> change;
        private readonly Func<int> countVertices;
        private readonly Panel panel;
        private int turn;

        /// <param name="change">Changes the data for a numbered frame. With none, the component is only made dirty.</param>
        public OptionScene(Component component, Action<int> change = null)
        {
            Roots = new object[] { component };
            if (component is MeshwrightGraphic graphic)
            {
                this.change = change ?? (_ => graphic.SetDirty());
                countVertices = () => graphic.Error == null ? graphic.Output.Buffer.VertexCount : 0;
            }
            else
            {
                var mesh = (MeshwrightMesh)component;
                this.change = change ?? (_ => mesh.SetDirty());
                countVertices = () => mesh.Error == null ? mesh.Meshes.Sum(each => each.vertexCount) : 0;
            }
        }

        /// <param name="roots">The objects that hold the element's options.</param>
        public OptionScene(MeshwrightElement element, Action<int> change, params object[] roots)
        {
            Roots = roots;
            panel = (Panel)element.panel;
            this.change = change;
            countVertices = () => element.Error == null ? element.Buffer.VertexCount : 0;
        }

        public object[] Roots { get; }

        public int VertexCount => countVertices();

        public void Run(int frames)
        {
            for (int frame = 0; frame < frames; frame++)
            {
                change(turn++);
                if (panel != null)
                {
                    panel.Frame();
                }
                else
                {
                    Engine.Frame();
                }
            }
        }

        // An option that does not suit the input has logged why.
        public void Dispose()
        {
            panel?.Root.Clear();
            Engine.TakeErrors();
            Engine.Reset();
        }
    }
}
