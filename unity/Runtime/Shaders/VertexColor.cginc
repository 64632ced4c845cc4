// Vertex colour times tint and texture, with shading, fog, dashes that flow along v, and ribbons.
#ifndef MESHWRIGHT_VERTEX_COLOR_INCLUDED
#define MESHWRIGHT_VERTEX_COLOR_INCLUDED

#include "Clearance.cginc"
#include "Ribbon.cginc"
#include "Surface.cginc"

// The unit vector towards the sun and 1, or zeros when there is no sun. Sunlight.cs sets both.
float4 _MeshwrightSunDirection;
float4 _MeshwrightSunColor;

struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
    float2 uv : TEXCOORD0;
    float4 incoming : TEXCOORD1;
    float4 outgoing : TEXCOORD2;
    float4 tangent : TANGENT;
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
    // What HiddenByFlanks returned, or zero.
    float3 hidden : TEXCOORD3;
    UNITY_FOG_COORDS(4)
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

// Lights a line as a thin cylinder, from its direction in view space alone: the illuminated streamlines of Zoeckler,
// Stalling and Hege. The light is over the camera's shoulder, so that lines which lean opposite ways differ.
float3 LightLine(float3 color, float3 direction)
{
    float3 along = direction / max(length(direction), 1e-20);
    float towardsLight = dot(along, float3(0.36, 0.48, 0.8));
    float diffuse = saturate(1.0 - towardsLight * towardsLight);
    float mirrored = sqrt(diffuse * saturate(1.0 - along.z * along.z)) - towardsLight * along.z;
    float shade = 0.25 + 0.7 * diffuse;
    float highlight = 0.2 * pow(max(mirrored, 1e-3), 40.0);
    float2 light = ToWorkingSpace(float4(shade, highlight, 0.0, 1.0)).rg;
    return lerp(color, color * light.x + light.y, _LineLight);
}

Varyings Vertex(Attributes input)
{
    Varyings output;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_OUTPUT(Varyings, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);

    output.position = UnityObjectToClipPos(input.position);
    output.color = ToWorkingSpace(input.color) * _Color;
    output.uv = Flow(input.uv);
    output.viewNormal = mul((float3x3)UNITY_MATRIX_V, mul(input.normal, (float3x3)unity_WorldToObject));

    // The material says whether to widen, because a mesh without these channels does not read as zeros everywhere.
    if (_Ribbons > 0.5 && any(input.incoming.xyz))
    {
        if (input.outgoing.w > 3.5)
        {
            // A quad that abuts other borders. Its corners are at their junction (4), or one leg away from it (5).
            float4 junction = output.position - ToClipSpace(float4(input.incoming.xyz, 0.0)) * (input.outgoing.w - 4.0);
            output.ribbon = WidenRibbon(output.position, input.incoming, float4(input.incoming.xyz, 2.0));
            output.hidden = HiddenByFlanks(output.position, junction, input.outgoing.xy, input.uv, input.outgoing.z);
        }
        else if (input.outgoing.w > 2.5)
        {
            // The hub of a junction lies on the centre line.
            output.ribbon = float3(0.0, abs(input.incoming.w), 1.0) * output.position.w;
        }
        else
        {
            output.ribbon = WidenRibbon(output.position, input.incoming, input.outgoing);
        }
    }

    if (_LineLight > 0.0)
    {
        float3 direction = _Ribbons > 0.5 ? input.incoming.xyz + input.outgoing.xyz : input.tangent.xyz;
        direction = mul((float3x3)UNITY_MATRIX_V, mul((float3x3)unity_ObjectToWorld, direction));
        output.color.rgb = LightLine(output.color.rgb, direction);
    }

    UNITY_TRANSFER_FOG(output, output.position);

    // A ribbon has been widened by now, so both its edges rise alike.
    float clearance = _ClearTerrain * _MeshwrightClearance.x;
    Raise(output.position, clearance);

    // A ribbon faces the camera, so a surface that it lies on rises through it by its half width times the slope.
    float halfWidth = output.ribbon.z > 0.0 ? output.ribbon.y / output.ribbon.z : 0.0;
    PullTowardsCamera(output.position, _DepthPull * (halfWidth + 1.0) + clearance * PitchSine());
    return output;
}

// How much light reaches a surface, in sRGB. `normal` is in view space, and need not be a unit long.
float3 Light(float3 normal)
{
    float size = length(normal);
    if (size == 0.0)
    {
        return float3(1.0, 1.0, 1.0);
    }

    // With no sun the light shines along the view, so a flat shape that faces the camera keeps its exact colour.
    if (_MeshwrightSunDirection.w == 0.0)
    {
        return abs(normal.z) / size * float3(1.0, 1.0, 1.0);
    }

    // Wrapped round the far side (half Lambert), where faces would otherwise all be one tone.
    float3 toSun = mul((float3x3)UNITY_MATRIX_V, _MeshwrightSunDirection.xyz);
    return (0.5 + 0.5 * dot(normal, toSun) / size) * _MeshwrightSunColor.rgb;
}

float4 Fragment(Varyings input, bool isFront : SV_IsFrontFace) : SV_Target
{
    float4 color = SurfaceColor(input.color, input.uv);
    float3 light = Light(isFront ? input.viewNormal : -input.viewNormal);

    if (input.ribbon.z > 0.0)
    {
        float2 pixels = input.ribbon.xy / input.ribbon.z;
        color.a *= RibbonCoverage(pixels.x, pixels.y);
        color.a *= LeftByFlanks(input.hidden.xy / input.ribbon.z, input.hidden.z > 0.5);

        // Shaded as the tube that it stands for, lit from the camera.
        float across = pixels.x / (pixels.y + 0.5);
        light = sqrt(saturate(1.0 - across * across)) * float3(1.0, 1.0, 1.0);
    }

    // What cannot be seen must not write depth.
    clip(color.a - 0.5 / 255.0);

    light = lerp(float3(1.0, 1.0, 1.0), light, _Headlight);
    color.rgb *= ToWorkingSpace(float4(light, 1.0)).rgb;
    UNITY_APPLY_FOG(input.fogCoord, color);
    return color;
}

#endif
