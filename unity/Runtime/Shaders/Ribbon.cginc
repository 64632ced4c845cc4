// Widens a ribbon on the screen. Both of a point's vertices arrive on the centre line, with
//   incoming = (direction of the segment that ends here, half the width: negative on the left edge)
//   outgoing = (direction of the segment that starts here, 1 for a width in pixels or 0 for one in local units)
//
// Nothing here divides by w. Every length is in pixels times w, which is linear in clip space, so a segment keeps
// its width when one end is behind the camera and the GPU clips it.
#ifndef MESHWRIGHT_RIBBON_INCLUDED
#define MESHWRIGHT_RIBBON_INCLUDED

// The longest mitre, in half widths. A line that points at the camera turns sharply on the screen.
#define MESHWRIGHT_MITER_LIMIT 2.0

// The unit direction on the screen of a line through `position`, or zero when it is seen end on.
float2 ScreenDirection(float4 position, float3 direction)
{
    float4 change = mul(UNITY_MATRIX_VP, mul(unity_ObjectToWorld, float4(direction, 0.0)));
    float2 onScreen = (change.xy * position.w - position.xy * change.w) * _ScreenParams.xy;
    float size = length(onScreen);
    return size > 0.0 ? onScreen / size : float2(0.0, 0.0);
}

// The offset that lies one unit to the right of both directions.
float2 Miter(float2 before, float2 after)
{
    float2 sum = before + after;
    float size = length(sum);
    float2 along = size > 1e-3 ? sum / size : before;
    float cosine = max(dot(along, before), dot(along, after));
    return float2(along.y, -along.x) / max(cosine, 1.0 / MESHWRIGHT_MITER_LIMIT);
}

// Moves `position` to the ribbon's edge. Returns (distance from the centre line, half width, 1), each times w.
float3 WidenRibbon(inout float4 position, float4 incoming, float4 outgoing)
{
    float3x3 toWorld = (float3x3)unity_ObjectToWorld;
    float scale = sqrt((dot(toWorld[0], toWorld[0]) + dot(toWorld[1], toWorld[1]) + dot(toWorld[2], toWorld[2])) / 3.0);
    float pixelsPerUnit = scale * abs(UNITY_MATRIX_P[1][1]) * _ScreenParams.y * 0.5;
    float halfWidth = abs(incoming.w) * (outgoing.w > 0.5 ? position.w : pixelsPerUnit);

    // Half a pixel more reaches the centre of every pixel that the edge touches.
    float reach = sign(incoming.w) * (halfWidth + 0.5 * position.w);
    float2 miter = Miter(ScreenDirection(position, incoming.xyz), ScreenDirection(position, outgoing.xyz));

    // A projection that is upside down, as for a render texture on Direct3D, swaps left and right.
    position.xy += miter * (_ProjectionParams.x * reach * 2.0) / _ScreenParams.xy;
    return float3(reach, halfWidth, position.w);
}

// The same for a vertex at a junction of a map's borders, whose outgoing.w is 2. It moves place.x times as far across
// its line as the edge does, and place.y pixels along it.
float3 PlaceAtJunction(inout float4 position, float4 incoming, float2 place)
{
    float halfWidth = abs(incoming.w) * position.w;
    float reach = place.x * sign(incoming.w) * (halfWidth + 0.5 * position.w);
    float2 along = ScreenDirection(position, incoming.xyz);
    float2 offset = float2(along.y, -along.x) * (_ProjectionParams.x * reach) + along * (place.y * position.w);
    position.xy += offset * 2.0 / _ScreenParams.xy;
    return float3(reach, halfWidth, position.w);
}

// How much of a pixel the ribbon covers, from the pixel's distance to the centre line and the half width.
float RibbonCoverage(float offset, float halfWidth)
{
    return saturate(min(offset + 0.5, halfWidth) - max(offset - 0.5, -halfWidth));
}

#endif
