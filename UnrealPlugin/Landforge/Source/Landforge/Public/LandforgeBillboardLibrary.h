// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "LandforgeTrackerTypes.h"
#include "LandforgeBillboardLibrary.generated.h"

class APlayerController;

/**
 * Icon maths for single points. Angles on the screen are degrees clockwise from up. A Space pin that is left unwired is
 * a flat level. With an unusable space or view, a node warns in LogLandforge and returns its previous or neutral value.
 */
UCLASS()
class LANDFORGE_API ULandforgeBillboardLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The Earth, with the level's origin at a place where +X is east, +Y south and +Z up. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards")
	static FLandforgeSpace MakeGlobe(double Longitude, double Latitude, double HeightMeters);

	/**
	 * The Earth of Cesium for Unreal. Make it anew when the origin moves.
	 * @param UnrealToEcef From the georeference's Compute Unreal To Earth Centered Earth Fixed Transformation.
	 * @param GlobeTransform The actor transform of the tileset.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "GlobeTransform"))
	static FLandforgeSpace MakeGlobeFromMatrix(const FMatrix& UnrealToEcef, const FTransform& GlobeTransform);

	/**
	 * The Earth of the GeoReferencing plugin's round planet, from what its Engine To ECEF gives for four locations: the
	 * origin, and Step centimetres along each axis. Make it anew when the origin moves.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards")
	static FLandforgeSpace MakeGlobeFromPoints(FVector AtOrigin, FVector AlongX, FVector AlongY, FVector AlongZ, double Step = 100000000.0);

	/** The world location of a place on a globe. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards")
	static FVector GeodeticToLocation(const FLandforgeSpace& Space, double Longitude, double Latitude, double HeightMeters);

	/** A local player's camera, with the viewport in pixels. Call it after the camera has moved, as in a widget's Tick. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (ReturnDisplayName = "Found"))
	static bool GetPlayerView(const APlayerController* Player, FLandforgeView& View);

	/** The angle of an icon on a level course, in degrees clockwise from north. Without an answer it is Previous Angle. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space", ReturnDisplayName = "Angle"))
	static double GetAngleForCourse(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, double Course, double PreviousAngle = 0.0,
		ELandforgeRotationMode Mode = ELandforgeRotationMode::Exact);

	/** The angle of an icon along a velocity or forward vector. Without an answer it is Previous Angle. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space", ReturnDisplayName = "Angle"))
	static double GetAngleForDirection(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, FVector Direction,
		double PreviousAngle = 0.0, ELandforgeRotationMode Mode = ELandforgeRotationMode::Exact);

	/** Shown Angle while New Angle is less than Deadband degrees from it, the short way round; otherwise New Angle. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (ReturnDisplayName = "Angle"))
	static double StabilizeAngle(double ShownAngle, double NewAngle, double Deadband = 0.5);

	/** 0 where the ground is behind a location, 1 where the sky is, and smooth within Feather degrees of the horizon. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space"))
	static double GetSkyFactor(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, double Feather = 1.0886);

	/** Whether the planet is in the way. Never on a flat level. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space"))
	static bool IsBelowHorizon(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location);

	/** A number that stays the same while the view does. In the Exact mode it notices zoom and the viewport's size too. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space"))
	static int64 GetViewSignature(const FLandforgeSpace& Space, const FLandforgeView& View, ELandforgeRotationMode Mode = ELandforgeRotationMode::Exact);

	/**
	 * The rotation that turns an object's +X towards the camera and its +Z up, as a Text Render component needs.
	 * @param Axis Only for the facing of that name.
	 * @param CmPerPixel The length that covers one unit of the viewport there.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space", Keywords = "face camera look at"))
	static FRotator GetFacingRotation(
		const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, ELandforgeFacing Facing, FVector Axis, double& CmPerPixel);

	/**
	 * Get Facing Rotation for many locations, as transforms for an instanced mesh.
	 * @param PixelsPerMeter Above 0, each is scaled so that a metre of the mesh covers this much of the viewport.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Billboards", meta = (AutoCreateRefTerm = "Space", Keywords = "face camera look at"))
	static TArray<FTransform> GetFacingTransforms(const FLandforgeSpace& Space, const FLandforgeView& View, const TArray<FVector>& Locations,
		ELandforgeFacing Facing, FVector Axis, double PixelsPerMeter = 0.0);
};
