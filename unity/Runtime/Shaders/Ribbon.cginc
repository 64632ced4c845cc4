// Widens a ribbon on the screen. Both of a point's vertices arrive on the centre line, with
//   incoming = (direction of the segment that ends here, half the width: negative on the left edge)
//   outgoing = (direction of the segment that starts here, 1 for a width in pixels or 0 for one in local units)
// A map's ribbons have 2 in place of that 1. Their directions are whole segments, and their left is as seen from above.
// Higher numbers mark the vertices at their junctions.
//
// No offset is divided by w. Every length is in pixels times w, which is linear in clip space, so a segment keeps
// its width when one end is behind the camera and the GPU clips it.
#ifndef MESHWRIGHT_RIBBON_INCLUDED
#define MESHWRIGHT_RIBBON_INCLUDED

// The longest mitre, in half widths. A line that points at the camera turns sharply on the screen.
#define MESHWRIGHT_MITER_LIMIT 2.0

// The longest on the outside and on the inside of a corner of a map's border, where its legs are long enough to hold it.
#define MESHWRIGHT_OUTER_MITER_LIMIT 4.0
#define MESHWRIGHT_INNER_MITER_LIMIT 16.0

// A point (w is 1) or a direction (w is 0) of the object, in clip space.
float4 ToClipSpace(float4 local)
{
    return mul(UNITY_MATRIX_VP, mul(unity_ObjectToWorld, local));
}

// The unit direction on the screen of a leg through `position`, or zero when it is seen end on. Z is about the leg's
// length in pixels, times w squared.
float3 OnScreen(float4 position, float3 leg)
{
    float legLength = length(leg);
    float4 change = ToClipSpace(float4(leg / max(legLength, 1e-18), 0.0));
    float2 onScreen = (change.xy * position.w - position.xy * change.w) * _ScreenParams.xy;
    float size = length(onScreen);
    return size > 0.0 ? float3(onScreen / size, 0.5 * size * legLength) : float3(0.0, 0.0, 0.0);
}

// 1 if the right of a line on a map is its right in clip space. It is -1 if the map is mirrored or seen from below, or
// the projection is upside down.
float MapHandedness()
{
    float3 east = ToClipSpace(float4(1.0, 0.0, 0.0, 0.0)).xyw;
    float3 north = ToClipSpace(float4(0.0, 0.0, 1.0, 0.0)).xyw;
    float3 origin = ToClipSpace(float4(0.0, 0.0, 0.0, 1.0)).xyw;
    return dot(cross(east, north), origin) < 0.0 ? -1.0 : 1.0;
}

// The offset that lies one unit to the right of both directions, and is at most `limit` long.
float2 Miter(float2 before, float2 after, float limit)
{
    float2 sum = before + after;
    float size = length(sum);
    float2 along = size > 1e-3 ? sum / size : before;
    float cosine = max(dot(along, before), dot(along, after));
    return float2(along.y, -along.x) / max(cosine, 1.0 / limit);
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
    float3 before = OnScreen(position, incoming.xyz);
    float3 after = OnScreen(position, outgoing.xyz);

    // A projection that is upside down, as for a render texture on Direct3D, swaps left and right.
    float handedness = _ProjectionParams.x;
    float limit = MESHWRIGHT_MITER_LIMIT;
    if (outgoing.w > 1.5)
    {
        handedness = MapHandedness();
        float leftTurn = before.x * after.y - before.y * after.x;
        bool isInside = leftTurn * handedness * incoming.w < 0.0;

        // The mitre at the leg's other end may need the other half of it.
        float room = 0.5 * min(before.z, after.z) / max(abs(reach * position.w), 1e-30);
        limit = clamp(room, MESHWRIGHT_MITER_LIMIT, isInside ? MESHWRIGHT_INNER_MITER_LIMIT : MESHWRIGHT_OUTER_MITER_LIMIT);
    }

    position.xy += Miter(before.xy, after.xy, limit) * (handedness * reach * 2.0) / _ScreenParams.xy;
    return float3(reach, halfWidth, position.w);
}

// The unit direction in the object that has a bearing, clockwise from Z, and a climb.
float3 Heading(float2 angles)
{
    return float3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
}

// How many pixels, times w, `position` lies to the right of the line on a map that leaves `junction` with a heading.
float RightOfLine(float4 position, float4 junction, float3 heading)
{
    float3 equation = cross(ToClipSpace(float4(heading, 0.0)).xyw, junction.xyw);
    return MapHandedness() * dot(equation, position.xyw) / max(length(2.0 * equation.xy / _ScreenParams.xy), 1e-30);
}

// For a corner of the quad with which one of a map's borders abuts two others, once it has been widened. Returns how
// much the line on its left and the one on its right hide of it, times w, and 1 if it lies outside their corner.
float3 HiddenByFlanks(float4 position, float4 junction, float2 leftAngles, float2 rightAngles, float halfWidth)
{
    float3 left = Heading(leftAngles);
    float3 right = Heading(rightAngles);
    float2 distances = float2(RightOfLine(position, junction, left), -RightOfLine(position, junction, right));
    bool isOutside = sin(rightAngles.x - leftAngles.x) < 0.0;
    if (isOutside)
    {
        // A mitre that is cut short narrows its lines.
        float cosine = 0.5 * length(OnScreen(junction, left).xy - OnScreen(junction, right).xy);
        distances /= clamp(MESHWRIGHT_OUTER_MITER_LIMIT * cosine, 1e-3, 1.0);
    }

    return float3((halfWidth + 0.5) * position.w - distances, isOutside ? 1.0 : 0.0);
}

// How much of a pixel those lines leave. Outside their corner it is enough to be clear of either.
float LeftByFlanks(float2 hidden, bool isOutside)
{
    return 1.0 - saturate(isOutside ? min(hidden.x, hidden.y) : max(hidden.x, hidden.y));
}

// How much of a pixel the ribbon covers, from the pixel's distance to the centre line and the half width.
float RibbonCoverage(float offset, float halfWidth)
{
    return saturate(min(offset + 0.5, halfWidth) - max(offset - 0.5, -halfWidth));
}

#endif
