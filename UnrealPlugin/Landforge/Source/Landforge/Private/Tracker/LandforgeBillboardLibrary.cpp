// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBillboardLibrary.h"

#include "Engine/GameViewportClient.h"
#include "Engine/LocalPlayer.h"
#include "GameFramework/PlayerController.h"
#include "SceneView.h"
#include "Tracker/LandforgeTrackerUnits.h"

namespace Landforge::Tracker
{
/** Calls a function of the library that takes a space and a camera first. */
template <typename FunctionType, typename... ArgumentTypes>
static bool CallWithView(FunctionType Function, const FLandforgeSpace& Space, const FLandforgeView& View, ArgumentTypes... Arguments)
{
	if (!IsUsable())
	{
		return false;
	}
	const LfSpace LibrarySpace = ToLibrary(Space);
	const LfCamera Camera = ToLibrary(View);
	return SucceededOrLog(Function(&LibrarySpace, &Camera, Arguments...));
}

static FLandforgeSpace GlobeWith(const FMatrix& LevelToPlanet)
{
	FLandforgeSpace Space;
	Space.bGlobe = true;
	Space.LevelToPlanet = LevelToPlanet;
	return Space;
}

static FMatrix MatrixWithRows(const FVector& X, const FVector& Y, const FVector& Z, const FVector& Origin)
{
	return FromLibrary(LfMatrix{{X.X, X.Y, X.Z, 0.0, Y.X, Y.Y, Y.Z, 0.0, Z.X, Z.Y, Z.Z, 0.0, Origin.X, Origin.Y, Origin.Z, 1.0}});
}

static FQuat ToQuat(const LfFacing& Facing)
{
	return FQuat(Facing.rotation[0], Facing.rotation[1], Facing.rotation[2], Facing.rotation[3]);
}
}

FLandforgeSpace ULandforgeBillboardLibrary::MakeGlobe(double Longitude, double Latitude, double HeightMeters)
{
	using namespace Landforge::Tracker;
	LfSpace Space = ToLibrary(GlobeWith(FMatrix::Identity));
	const LfVector Origin = {Longitude, Latitude, HeightMeters};
	if (IsUsable())
	{
		Landforge::SucceededOrLog(lf_space_set_origin(&Space, &Origin));
	}
	return GlobeWith(FromLibrary(Space.engine_to_planet));
}

FLandforgeSpace ULandforgeBillboardLibrary::MakeGlobeFromMatrix(const FMatrix& UnrealToEcef, const FTransform& GlobeTransform)
{
	using namespace Landforge::Tracker;
	const FMatrix LevelToGlobe =
		MatrixWithRows(GlobeTransform.InverseTransformVector(FVector::ForwardVector), GlobeTransform.InverseTransformVector(FVector::RightVector),
			GlobeTransform.InverseTransformVector(FVector::UpVector), GlobeTransform.InverseTransformPosition(FVector::ZeroVector));
	return GlobeWith(LevelToGlobe * UnrealToEcef);
}

FLandforgeSpace ULandforgeBillboardLibrary::MakeGlobeFromPoints(FVector AtOrigin, FVector AlongX, FVector AlongY, FVector AlongZ, double Step)
{
	using namespace Landforge::Tracker;
	return GlobeWith(MatrixWithRows((AlongX - AtOrigin) / Step, (AlongY - AtOrigin) / Step, (AlongZ - AtOrigin) / Step, AtOrigin));
}

FVector ULandforgeBillboardLibrary::GeodeticToLocation(const FLandforgeSpace& Space, double Longitude, double Latitude, double HeightMeters)
{
	using namespace Landforge::Tracker;
	LfVector Location = {};
	if (IsUsable())
	{
		const LfSpace LibrarySpace = ToLibrary(Space);
		const LfVector Geodetic = {Longitude, Latitude, HeightMeters};
		Landforge::SucceededOrLog(lf_space_position(&LibrarySpace, &Geodetic, &Location));
	}
	return FVector(Location.x, Location.y, Location.z);
}

bool ULandforgeBillboardLibrary::GetPlayerView(const APlayerController* Player, FLandforgeView& View)
{
	View = FLandforgeView();
	const ULocalPlayer* LocalPlayer = Player ? Player->GetLocalPlayer() : nullptr;
	FSceneViewProjectionData Projection;
	if (!LocalPlayer || !LocalPlayer->ViewportClient || !LocalPlayer->ViewportClient->Viewport ||
		!LocalPlayer->GetProjectionData(LocalPlayer->ViewportClient->Viewport, Projection))
	{
		return false;
	}
	const FIntRect Rect = Projection.GetConstrainedViewRect();
	if (Rect.Width() <= 0 || Rect.Height() <= 0)
	{
		return false;
	}
	Player->GetPlayerViewPoint(View.Location, View.Rotation);
	View.Location = Projection.ViewOrigin;
	View.ViewportSize = FVector2D(Rect.Width(), Rect.Height());
	View.bUseMatrix = true;
	View.ViewProjection = Projection.ComputeViewProjectionMatrix();
	return true;
}

double ULandforgeBillboardLibrary::GetAngleForCourse(
	const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, double Course, double PreviousAngle, ELandforgeRotationMode Mode)
{
	using namespace Landforge::Tracker;
	const LfVector Position = ToLibrary(Location);
	LfRotation Rotation = ToRotation(PreviousAngle);
	CallWithView(lf_view_course_rotation, Space, View, static_cast<uint32>(Mode), &Position, Course, &Rotation);
	return ToAngle(Rotation.rad);
}

double ULandforgeBillboardLibrary::GetAngleForDirection(
	const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, FVector Direction, double PreviousAngle, ELandforgeRotationMode Mode)
{
	using namespace Landforge::Tracker;
	const LfVector Position = ToLibrary(Location);
	const LfVector Along = ToLibrary(Direction);
	LfRotation Rotation = ToRotation(PreviousAngle);
	CallWithView(lf_view_direction_rotation, Space, View, static_cast<uint32>(Mode), &Position, &Along, &Rotation);
	return ToAngle(Rotation.rad);
}

double ULandforgeBillboardLibrary::StabilizeAngle(double ShownAngle, double NewAngle, double Deadband)
{
	using namespace Landforge::Tracker;
	const LfRotation Next = ToRotation(NewAngle);
	LfRotation Shown = ToRotation(ShownAngle);
	if (IsUsable())
	{
		Landforge::SucceededOrLog(lf_rotation_stabilise(&Shown, &Next, FMath::DegreesToRadians(Deadband)));
	}
	return ToAngle(Shown.rad);
}

double ULandforgeBillboardLibrary::GetSkyFactor(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, double Feather)
{
	using namespace Landforge::Tracker;
	const LfVector Position = ToLibrary(Location);
	double Sky = 0.0;
	CallWithView(lf_view_sky_factor, Space, View, &Position, FMath::DegreesToRadians(Feather), &Sky);
	return Sky;
}

bool ULandforgeBillboardLibrary::IsBelowHorizon(const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location)
{
	using namespace Landforge::Tracker;
	const LfVector Position = ToLibrary(Location);
	bool bBelow = false;
	CallWithView(lf_view_is_below_horizon, Space, View, &Position, &bBelow);
	return bBelow;
}

int64 ULandforgeBillboardLibrary::GetViewSignature(const FLandforgeSpace& Space, const FLandforgeView& View, ELandforgeRotationMode Mode)
{
	// On Linux, Unreal's uint64 is not the type that the C header's uint64_t is.
	uint64_t Signature = 0;
	Landforge::Tracker::CallWithView(lf_view_signature, Space, View, static_cast<uint32>(Mode), &Signature);
	return static_cast<int64>(Signature);
}

FRotator ULandforgeBillboardLibrary::GetFacingRotation(
	const FLandforgeSpace& Space, const FLandforgeView& View, FVector Location, ELandforgeFacing Facing, FVector Axis, double& CmPerPixel)
{
	using namespace Landforge::Tracker;
	const LfVector Position = ToLibrary(Location);
	const LfVector About = ToLibrary(Axis);
	LfFacing Result = {{0.0, 0.0, 0.0, 1.0}, 0.0};
	CallWithView(lf_view_face, Space, View, static_cast<uint32>(Facing), &About, &Position, &Result, static_cast<size_t>(1));
	CmPerPixel = Result.units_per_px;
	return ToQuat(Result).Rotator();
}

TArray<FTransform> ULandforgeBillboardLibrary::GetFacingTransforms(
	const FLandforgeSpace& Space, const FLandforgeView& View, const TArray<FVector>& Locations, ELandforgeFacing Facing, FVector Axis, double PixelsPerMeter)
{
	using namespace Landforge::Tracker;
	TArray<LfVector> Positions;
	Positions.Reserve(Locations.Num());
	for (const FVector& Location : Locations)
	{
		Positions.Add(ToLibrary(Location));
	}
	const LfVector About = ToLibrary(Axis);
	TArray<LfFacing> Results;
	Results.SetNumZeroed(Locations.Num());

	TArray<FTransform> Transforms;
	if (CallWithView(
			lf_view_face, Space, View, static_cast<uint32>(Facing), &About, Positions.GetData(), Results.GetData(), static_cast<size_t>(Results.Num())))
	{
		Transforms.Reserve(Results.Num());
		for (int32 Index = 0; Index < Results.Num(); ++Index)
		{
			// A location that is not finite gets no size, as the engine accepts no such transform.
			const FVector Location = Locations[Index].ContainsNaN() ? FVector::ZeroVector : Locations[Index];
			const double Natural = Locations[Index].ContainsNaN() ? 0.0 : 1.0;
			const double Scale = PixelsPerMeter > 0.0 ? Results[Index].units_per_px * PixelsPerMeter / Landforge::CmPerM : Natural;
			Transforms.Add(FTransform(ToQuat(Results[Index]), Location, FVector(Scale)));
		}
	}
	return Transforms;
}
