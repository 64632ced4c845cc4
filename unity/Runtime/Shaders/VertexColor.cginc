// Vertex colour times tint and texture, with headlight shading, dashes that flow along v, and ribbons.
#ifndef MESHWRIGHT_VERTEX_COLOR_INCLUDED
#define MESHWRIGHT_VERTEX_COLOR_INCLUDED

#include "Ribbon.cginc"

sampler2D _MainTex;

CBUFFER_START(UnityPerMaterial)
    float4 _MainTex_ST;
    float4 _Color;
    float _Headlight;
    float _Ribbons;
    float _FlowSpeed;
    float _DashPeriod;
    float _DashFill;
    float _DashTrail;
    float _GapOpacity;
CBUFFER_END

struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float4 incoming : TEXCOORD1;
    float4 outgoing : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 position : SV_POSITION;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float3 viewNormal : TEXCOORD1;
    // What WidenRibbon returned, or zero on other geometry.
    float3 ribbon : TEXCOORD2;
    UNITY_VERTEX_OUTPUT_STEREO
};

// Meshes hold sRGB bytes, and a MeshRenderer passes them on unconverted.
float4 ToWorkingSpace(float4 color)
{
#ifndef UNITY_COLORSPACE_GAMMA
    color.rgb = float3(GammaToLinearSpaceExact(color.r), GammaToLinearSpaceExact(color.g), GammaToLinearSpaceExact(color.b));
#endif
    return color;
}

Varyings Vertex(Attributes input)
{
    Varyings output;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_OUTPUT(Varyings, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    output.position = UnityObjectToClipPos(input.position);
    output.color = ToWorkingSpace(input.color) * _Color;
    output.uv = float2(input.uv.x, input.uv.y - _Time.y * _FlowSpeed);
    output.viewNormal = mul((float3x3)UNITY_MATRIX_V, mul(input.normal, (float3x3)unity_WorldToObject));

    // The material says whether to widen, because a mesh without these channels does not read as zeros everywhere.
    if (_Ribbons > 0.5 && any(input.incoming.xyz))
    {
        output.ribbon = WidenRibbon(output.position, input.incoming, input.outgoing);
    }

    return output;
}

// The opacity of the dash pattern at a distance along the line. A dash's head points along the line.
float Dashes(float along)
{
    float periods = along / max(_DashPeriod, 1e-20);
    float pixel = max(fwidth(periods), 1e-6);
    float fromMiddle = frac(periods - 0.5 * _DashFill + 0.5) - 0.5;
    float inside = saturate((0.5 * _DashFill - abs(fromMiddle)) / pixel + 0.5);
    float trail = lerp(1.0, saturate(fromMiddle / max(_DashFill, 1e-6) + 0.5), _DashTrail);

    // Dashes finer than a pixel settle to their mean, where they would shimmer.
    float dash = lerp(inside * trail, _DashFill * (1.0 - 0.5 * _DashTrail), saturate(2.0 * pixel - 1.0));
    return _DashPeriod > 0.0 ? lerp(_GapOpacity, 1.0, dash) : 1.0;
}

float4 Fragment(Varyings input) : SV_Target
{
    float4 color = input.color * tex2D(_MainTex, TRANSFORM_TEX(input.uv, _MainTex));
    color.a *= Dashes(input.uv.y);

    // The light shines along the view direction, so a flat shape that faces the camera keeps its exact colour.
    float normalSize = length(input.viewNormal);
    float facing = normalSize > 0.0 ? abs(input.viewNormal.z) / normalSize : 1.0;

    if (input.ribbon.z > 0.0)
    {
        float2 pixels = input.ribbon.xy / input.ribbon.z;
        color.a *= RibbonCoverage(pixels.x, pixels.y);

        // Shaded as the tube that it stands for.
        float across = pixels.x / (pixels.y + 0.5);
        facing = sqrt(saturate(1.0 - across * across));
    }

    // What cannot be seen must not write depth.
    clip(color.a - 0.5 / 255.0);

    float light = lerp(1.0, facing, _Headlight);
    color.rgb *= ToWorkingSpace(float4(light, light, light, 1.0)).rgb;
    return color;
}

#endif
