// Stands in for the members of Unity's UnityCG.cginc that the package's shader uses.
// With UNITY_STEREO_INSTANCING_ENABLED the instance picks the eye, and the eye picks the matrices.

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TRANSFORM_TEX(uv, name) (uv.xy * name##_ST.xy + name##_ST.zw)
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;

cbuffer Engine
{
    float4x4 unity_ObjectToWorld;
    float4x4 unity_WorldToObject;
    float4x4 EyeV[2];
    float4x4 EyeP[2];
    float4 _ScreenParams;
    float4 _ProjectionParams;
    float4 _Time;
    float4 unity_FogColor;
    float4 unity_FogParams;
};

static uint unity_StereoEyeIndex = 0;
#define UNITY_MATRIX_V EyeV[unity_StereoEyeIndex]
#define UNITY_MATRIX_P EyeP[unity_StereoEyeIndex]
#define UNITY_MATRIX_VP mul(UNITY_MATRIX_P, UNITY_MATRIX_V)

#ifdef UNITY_STEREO_INSTANCING_ENABLED
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_VERTEX_OUTPUT_STEREO nointerpolation uint stereoTargetEyeIndex : BLENDINDICES0;
#define UNITY_SETUP_INSTANCE_ID(input) unity_StereoEyeIndex = input.instanceID & 1
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output) output.stereoTargetEyeIndex = unity_StereoEyeIndex
#else
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#endif

// Linear fog keeps z times its third parameter, plus its fourth, of the colour.
#ifdef FOG_LINEAR
#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, position) output.fogCoord = position.z
#define UNITY_APPLY_FOG(depth, color) color.rgb = lerp(unity_FogColor.rgb, color.rgb, saturate(depth * unity_FogParams.z + unity_FogParams.w))
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, position)
#define UNITY_APPLY_FOG(depth, color)
#endif

// As for a directional light with no bias, on OpenGL.
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER(output) output.pos = UnityObjectToClipPos(v.vertex.xyz);
#define SHADOW_CASTER_FRAGMENT(input) return 0;

float4 UnityObjectToClipPos(float3 position)
{
    return mul(UNITY_MATRIX_VP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}

float GammaToLinearSpaceExact(float value)
{
    return value > 0.04045 ? pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
}
