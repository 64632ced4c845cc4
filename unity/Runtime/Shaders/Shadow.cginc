// Casts the shadow of whatever is at least half opaque. Ribbons are not widened here, so they cast none.
#ifndef MESHWRIGHT_SHADOW_INCLUDED
#define MESHWRIGHT_SHADOW_INCLUDED

#include "Surface.cginc"

// Unity's macros for shadows need the names `v` and `vertex`.
struct Attributes
{
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    V2F_SHADOW_CASTER;
    float2 uv : TEXCOORD1;
    float opacity : TEXCOORD2;
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings Vertex(Attributes v)
{
    Varyings output;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_INITIALIZE_OUTPUT(Varyings, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    TRANSFER_SHADOW_CASTER(output)

    // A caster may lie nearer to the sun than the shadow map starts, and URP leaves it to the shader to keep it.
    bool isDirectional = UNITY_MATRIX_P[3][3] == 1.0;
    if (isDirectional)
    {
#ifdef UNITY_REVERSED_Z
        output.pos.z = min(output.pos.z, UNITY_NEAR_CLIP_VALUE);
#else
        output.pos.z = max(output.pos.z, UNITY_NEAR_CLIP_VALUE);
#endif
    }

    // What writes no depth is an overlay, and not a solid.
    output.opacity = v.color.a * _Color.a * _ZWrite;
    output.uv = Flow(v.uv);
    return output;
}

float4 Fragment(Varyings input) : SV_Target
{
    clip(SurfaceColor(float4(1.0, 1.0, 1.0, input.opacity), input.uv).a - 0.5);
    SHADOW_CASTER_FRAGMENT(input)
}

#endif
