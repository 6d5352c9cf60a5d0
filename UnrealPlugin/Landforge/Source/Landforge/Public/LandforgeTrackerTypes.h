// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "LandforgeTrackerTypes.generated.h"

UENUM(BlueprintType)
enum class ELandforgeRotationMode : uint8
{
	/** The direction in which the contact moves on the screen. Right everywhere in the picture and at any range. */
	Exact,
	/** The direction as seen along the camera's axis. Right only at the centre of a perspective picture. */
	CameraBasis,
	/** Towards a point 30 m ahead. With range this fades into Camera Basis. */
	Probe,
};

UENUM(BlueprintType)
enum class ELandforgeFacing : uint8
{
	/** Parallel to the screen, rolling with the camera. */
	Screen,
	/** Towards the camera, with the top towards the sky however the camera rolls. The one for a headset. */
	Camera,
	/** Turning only about the local vertical. */
	Upright,
	/** Turning only about a given axis. */
	Axis,
};

/** The cells of the built-in icon sheet. */
UENUM(BlueprintType)
enum class ELandforgeIconShape : uint8
{
	Arrow,
	Aircraft,
	Ship,
	Vehicle,
	Dot,
	Diamond,
	Square,
	Chevron,
};

/** The world that icons move in. Left as it is, it is a flat level; the Make Globe nodes make a planet. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeSpace
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bGlobe = false;

	/** The yaw of north on a flat level. -90 makes +X east and +Y south, as on a baked landscape. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "!bGlobe", Units = "deg"))
	double NorthYaw = -90.0;

	/** Along the planet's X, Y and Z. WGS84 unless you change them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bGlobe"))
	FVector RadiiMeters = FVector(6378137.0, 6378137.0, 6356752.314245179);

	/** Only what lies below this height can hide a contact. The Earth's sea is down to 106 m below WGS84. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bGlobe"))
	double LowestGroundMeters = -110.0;

	/** From world locations in centimetres to planet-centred, planet-fixed metres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bGlobe"))
	FMatrix LevelToPlanet = FMatrix::Identity;
};

/** A camera. Get Player View makes one from the matrix that the player's picture is drawn with. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeView
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Screen positions and sizes are in these units, from the top left. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector2D ViewportSize = FVector2D(1920.0, 1080.0);

	/** Horizontal. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (Units = "deg"))
	double FieldOfView = 90.0;

	/** Above 0, the camera is orthographic and sees this width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (Units = "cm"))
	double OrthoWidth = 0.0;

	/** View Projection takes the place of Rotation, Field Of View and Ortho Width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bUseMatrix = false;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bUseMatrix"))
	FMatrix ViewProjection = FMatrix::Identity;
};

/** How the tracker widget draws a contact. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeIconStyle
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	ELandforgeIconShape Shape = ELandforgeIconShape::Arrow;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLinearColor Color = FLinearColor::White;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FString Label;

	/** Where labels overlap, the higher wins. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	int32 LabelPriority = 0;

	/** Times the widget's Icon Size. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0"))
	float Scale = 1.0f;

	/** Off, the icon stays upright. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bRotates = true;

	/** Off the screen, an arrow at the edge points to it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bEdgeArrow = false;

	/** How far back in time a line behind the icon reaches. 0 is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "s"))
	float TrailSeconds = 0.0f;

	/** From 0 up, a cell of the widget's own Icon Sheet, row by row, in place of Shape. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	int32 SheetCell = -1;
};

/** The latest report of something that moves. Until the next, it is carried along its velocity. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeContact
{
	GENERATED_BODY()

	/** The same in every report of this contact, and different from every other contact's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	int64 Id = 0;

	/** A world location; or, if Geodetic, degrees of longitude, degrees of latitude and metres of height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	/** In cm/s along the world's axes; or, if Geodetic, east, north and up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector Velocity = FVector::ZeroVector;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bGeodetic = false;

	/** It stands on the ground, whatever height its reports give. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bOnGround = false;

	/** The icon points along Course. Otherwise it points along Velocity, or as it last did. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bHasCourse = false;

	/** Clockwise from north. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bHasCourse", Units = "deg"))
	double Course = 0.0;

	/** In cm/s along Course, on top of Velocity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "bHasCourse"))
	double Speed = 0.0;

	/** How old the report is when the tracker gets it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (Units = "s"))
	double Age = 0.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLandforgeIconStyle Style;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeTrackerSettings
{
	GENERATED_BODY()

	/** The modes other than Exact are over ten times slower. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	ELandforgeRotationMode Mode = ELandforgeRotationMode::Exact;

	/** An icon holds its angle until it would change by this much. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "deg"))
	double Deadband = 0.5;

	/** Sky Factor passes from 0 to 1 within this angle on each side of the horizon. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "deg"))
	double HorizonFeather = 1.0886;

	/** How far inside the viewport edge arrows stay. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0"))
	double EdgeMargin = 24.0;

	/** A contact stops when its report is this old. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "100000", Units = "s"))
	double MaxCarry = 30.0;
};

/** A straight piece of a trail on the screen, from its older end. An age is 0 at the contact and 1 where the trail runs out. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeTrailSegment
{
	GENERATED_BODY()

	/** The contact's. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int64 Id = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector2D Start = FVector2D::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector2D End = FVector2D::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float StartAge = 0.0f;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float EndAge = 0.0f;
};

/** Where and how to draw one contact. Angles are degrees clockwise from up, as Set Render Transform Angle takes them. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeIcon
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int64 Id = 0;

	/** On the screen, and hidden by nothing. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bVisible = false;

	/** May lie outside the viewport. Behind the camera it is Edge Position. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector2D ScreenPosition = FVector2D::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Angle = 0.0;

	/** 0 against the ground, 1 against the sky. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double SkyFactor = 0.0;

	/** The length that covers one unit of the viewport there. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double CmPerPixel = 0.0;

	/** From the camera, in centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Distance = 0.0;

	/** The position, held inside the edge margin. What passes behind the camera travels along the bottom edge. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector2D EdgePosition = FVector2D::ZeroVector;

	/** Points from the viewport's centre to Edge Position. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double ArrowAngle = 0.0;

	/** False for a location that is not finite, or geodetic on a flat level. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bValid = false;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bOnScreen = false;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bBehindCamera = false;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bBelowHorizon = false;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bBehindTerrain = false;

	/** The contact has a direction, or once had. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bHasAngle = false;

	/** There is room for its label. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bLabelFits = false;
};
