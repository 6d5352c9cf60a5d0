// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tracker/LandforgeTrackerUnits.h"

namespace Landforge::Tracker
{
static_assert(static_cast<uint32>(ELandforgeRotationMode::Exact) == LF_ROTATION_EXACT);
static_assert(static_cast<uint32>(ELandforgeRotationMode::CameraBasis) == LF_ROTATION_CAMERA_BASIS);
static_assert(static_cast<uint32>(ELandforgeRotationMode::Probe) == LF_ROTATION_PROBE);
static_assert(static_cast<uint32>(ELandforgeFacing::Screen) == LF_FACING_SCREEN);
static_assert(static_cast<uint32>(ELandforgeFacing::Camera) == LF_FACING_CAMERA);
static_assert(static_cast<uint32>(ELandforgeFacing::Upright) == LF_FACING_UPRIGHT);
static_assert(static_cast<uint32>(ELandforgeFacing::Axis) == LF_FACING_AXIS);
static_assert(static_cast<uint32>(ELandforgeIconShape::Chevron) + 1 == LF_ICON_SHEET_CELLS);

LfMatrix ToLibrary(const FMatrix& Matrix)
{
	LfMatrix Result = {};
	for (int32 Index = 0; Index < 16; ++Index)
	{
		Result.m[Index] = Matrix.M[Index / 4][Index % 4];
	}
	return Result;
}

FMatrix FromLibrary(const LfMatrix& Matrix)
{
	FMatrix Result = FMatrix::Identity;
	for (int32 Index = 0; Index < 16; ++Index)
	{
		Result.M[Index / 4][Index % 4] = Matrix.m[Index];
	}
	return Result;
}

LfSpace ToLibrary(const FLandforgeSpace& Space)
{
	LfSpace Result = Sized<LfSpace>();
	if (Space.bGlobe)
	{
		Result.radii_m = ToLibrary(Space.RadiiMeters);
		Result.lowest_ground_m = Space.LowestGroundMeters;
		Result.engine_to_planet = ToLibrary(Space.LevelToPlanet);
	}
	else if (SucceededOrLog(lf_space_flat(&Result)))
	{
		const FTransform NorthToMinusY(FRotator(0.0, -90.0 - Space.NorthYaw, 0.0), FVector::ZeroVector);
		Result.engine_to_planet = ToLibrary(NorthToMinusY.ToMatrixWithScale() * FromLibrary(Result.engine_to_planet));
	}
	return Result;
}

LfCamera ToLibrary(const FLandforgeView& View)
{
	const FQuat Rotation = View.Rotation.Quaternion();
	LfCamera Result = Sized<LfCamera>();
	Result.lens = View.bUseMatrix ? LF_LENS_MATRIX : View.OrthoWidth > 0.0 ? LF_LENS_ORTHOGRAPHIC : LF_LENS_PERSPECTIVE;
	Result.viewport_px[0] = View.ViewportSize.X;
	Result.viewport_px[1] = View.ViewportSize.Y;
	Result.position = ToLibrary(View.Location);
	Result.right = ToLibrary(Rotation.GetRightVector());
	Result.up = ToLibrary(Rotation.GetUpVector());
	Result.forward = ToLibrary(Rotation.GetForwardVector());
	Result.horizontal_fov_rad = FMath::DegreesToRadians(View.FieldOfView);
	Result.ortho_width = View.OrthoWidth;
	Result.view_projection = ToLibrary(View.ViewProjection);
	return Result;
}

LfFrame ToLibrary(const FLandforgeTrackerSettings& Settings, double Now)
{
	LfFrame Result = Sized<LfFrame>();
	Result.mode = static_cast<uint32>(Settings.Mode);
	Result.time_s = Now;
	Result.deadband_rad = FMath::DegreesToRadians(Settings.Deadband);
	Result.feather_rad = FMath::DegreesToRadians(Settings.HorizonFeather);
	Result.edge_margin_px = Settings.EdgeMargin;
	Result.max_carry_s = Settings.MaxCarry;
	return Result;
}

LfContact ToLibrary(const FLandforgeContact& Contact, double Now)
{
	const FVector Velocity = Contact.bGeodetic ? Contact.Velocity / CmPerM : Contact.Velocity;
	LfContact Result = {};
	Result.id = static_cast<uint64>(Contact.Id);
	Result.position[0] = Contact.Location.X;
	Result.position[1] = Contact.Location.Y;
	Result.position[2] = Contact.Location.Z;
	Result.reported_s = Now - Contact.Age;
	Result.velocity[0] = static_cast<float>(Velocity.X);
	Result.velocity[1] = static_cast<float>(Velocity.Y);
	Result.velocity[2] = static_cast<float>(Velocity.Z);
	Result.course_deg = static_cast<float>(Contact.Course);
	Result.speed_m_s = static_cast<float>(Contact.Speed / CmPerM);
	Result.flags = (Contact.bGeodetic ? LF_CONTACT_GEODETIC : 0) | (Contact.bHasCourse ? LF_CONTACT_HAS_COURSE : 0);
	return Result;
}

FLandforgeIcon FromLibrary(const LfIcon& Icon, int64 Id)
{
	FLandforgeIcon Result;
	Result.Id = Id;
	Result.ScreenPosition = FVector2D(Icon.screen_px[0], Icon.screen_px[1]);
	Result.Angle = ToAngle(Icon.rotation_rad);
	Result.SkyFactor = Icon.sky;
	Result.CmPerPixel = Icon.units_per_px;
	Result.Distance = Icon.distance_m * CmPerM;
	Result.EdgePosition = FVector2D(Icon.edge_px[0], Icon.edge_px[1]);
	Result.ArrowAngle = ToAngle(Icon.arrow_rad);
	Result.bValid = (Icon.flags & LF_ICON_INVALID) == 0;
	Result.bVisible = (Icon.flags & LF_ICON_VISIBLE) != 0;
	Result.bOnScreen = (Icon.flags & LF_ICON_ON_SCREEN) != 0;
	Result.bBehindCamera = (Icon.flags & LF_ICON_BEHIND_CAMERA) != 0;
	Result.bBelowHorizon = (Icon.flags & LF_ICON_BELOW_HORIZON) != 0;
	Result.bBehindTerrain = (Icon.flags & LF_ICON_BEHIND_TERRAIN) != 0;
	Result.bHasAngle = (Icon.flags & LF_ICON_HAS_ROTATION) != 0;
	Result.bLabelFits = (Icon.flags & LF_ICON_LABELLED) != 0;
	return Result;
}

bool IsUsable()
{
	FString Error;
	const bool bUsable = IsLibraryUsable(Error);
	if (!bUsable)
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s"), *Error);
	}
	return bUsable;
}
}
