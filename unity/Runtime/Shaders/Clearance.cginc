// Keeps what lies on a surface from sinking into it. Each function moves a position in clip space by the size of some
// pixels there. TerrainPull.cs makes the same two moves with a matrix, for other shaders.
#ifndef MESHWRIGHT_CLEARANCE_INCLUDED
#define MESHWRIGHT_CLEARANCE_INCLUDED

// Its x is the pixels by which this camera may see a Terrain drawn above a shape. TerrainClearance.cs sets it.
float4 _MeshwrightClearance;

// The size of some pixels in the world. In perspective it is a share of the depth.
float PixelSize(float pixels)
{
    return pixels * 2.0 / (abs(UNITY_MATRIX_P[1][1]) * _ScreenParams.y);
}

// A rise that fades with the cosine of the camera's pitch, and a pull that grows with its sine, clear a Terrain alike at
// any pitch, since the squares of the two add up to 1.
float PitchSine()
{
    return abs(UNITY_MATRIX_V[2].y);
}

// Lessens the depth. The position stays where it is on the screen.
void PullTowardsCamera(inout float4 position, float pixels)
{
    // In perspective, more than half of the depth would soon reach the camera.
    float pull = UNITY_MATRIX_P[3][2] == 0.0 ? PixelSize(pixels) : min(PixelSize(pixels), 0.5);
    position.z = (position.z + UNITY_MATRIX_P[2][2] * pull * position.w) / (1.0 + UNITY_MATRIX_P[3][2] * pull);
}

// Raises the position in the world. That clears a slope which is seen edge-on, where a pull only slides along it.
// A camera that looks down sees no slope so, and the rise fades with the cosine of its pitch.
void Raise(inout float4 position, float pixels)
{
    float pitchCosine = length(UNITY_MATRIX_V[2].xz);
    float rise = PixelSize(pixels) * position.w * pitchCosine;
    position += mul(UNITY_MATRIX_VP, float4(0.0, rise, 0.0, 0.0));
}

#endif
