// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBillboardLibrary.h"
#include "LandforgeTracker.h"
#include "Misc/AutomationTest.h"

#if WITH_DEV_AUTOMATION_TESTS

namespace Landforge::TrackerTests
{
using FNodes = ULandforgeBillboardLibrary;

/** From 100 m above the origin, with -Y up the screen. A metre is 5 units, and the origin is at (500, 300). */
static FLandforgeView Overhead()
{
	FLandforgeView View;
	View.Location = FVector(0.0, 0.0, 10000.0);
	View.Rotation = FRotator(-90.0, -90.0, 0.0);
	View.ViewportSize = FVector2D(1000.0, 600.0);
	return View;
}

static FLandforgeContact ContactAt(int64 Id, const FVector& Location)
{
	FLandforgeContact Contact;
	Contact.Id = Id;
	Contact.Location = Location;
	return Contact;
}

static FLandforgeIcon IconOf(const ULandforgeTracker* Tracked, int64 Id)
{
	FLandforgeIcon Icon;
	Tracked->FindIcon(Id, Icon);
	return Icon;
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeIconAnglesTest, "Landforge.Tracker.Angles", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeIconAnglesTest::RunTest(const FString& Parameters)
{
	using namespace Landforge::TrackerTests;
	FLandforgeSpace Space;
	FLandforgeView View = Overhead();
	const FVector At(2000.0, 1000.0, 0.0);
	TestEqual(TEXT("East is a quarter turn clockwise"), FNodes::GetAngleForCourse(Space, View, At, 90.0), 90.0, 1e-4);
	TestEqual(TEXT("+X is east"), FNodes::GetAngleForDirection(Space, View, At, FVector::ForwardVector), 90.0, 1e-4);
	TestEqual(TEXT("No direction keeps the angle"), FNodes::GetAngleForDirection(Space, View, At, FVector::ZeroVector, 33.0), 33.0, 1e-9);
	Space.NorthYaw = 0.0;
	TestEqual(TEXT("North along +X"), FNodes::GetAngleForCourse(Space, View, At, 30.0), 120.0, 1e-4);

	View.Location = FVector(-60000.0, 0.0, 60000.0);
	View.Rotation = FRotator(-45.0, 0.0, 0.0);
	const FVector Right(0.0, 35000.0, 0.0);
	TestEqual(TEXT("Right of centre, ahead leans left"), FNodes::GetAngleForCourse(Space, View, Right, 0.0), -22.415, 1e-3);
	TestEqual(TEXT("The camera basis misses that"), FNodes::GetAngleForCourse(Space, View, Right, 0.0, 5.0, ELandforgeRotationMode::CameraBasis), 0.0, 1e-4);
	const int64 Signature = FNodes::GetViewSignature(Space, View);
	TestTrue(TEXT("The same view has the same signature"), FNodes::GetViewSignature(Space, View) == Signature);
	View.FieldOfView = 80.0;
	TestTrue(TEXT("A zoom changes it"), FNodes::GetViewSignature(Space, View) != Signature);
	View.Rotation.Roll = 20.0;
	TestEqual(TEXT("A clockwise roll turns icons the other way"), FNodes::GetAngleForCourse(Space, View, Right, 0.0), -42.415, 1e-3);

	TestEqual(TEXT("A small turn is held"), FNodes::StabilizeAngle(179.9, -179.9), 179.9, 1e-9);
	TestEqual(TEXT("A larger one is not"), FNodes::StabilizeAngle(10.0, 10.6), 10.6, 1e-9);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLandforgeGlobeTest, "Landforge.Tracker.Globe", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeGlobeTest::RunTest(const FString& Parameters)
{
	using namespace Landforge::TrackerTests;
	const FLandforgeSpace Globe = FNodes::MakeGlobe(0.0, 0.0, 0.0);
	const FVector Expected(1113.195, -1105.743, 300.0);
	TestEqual(TEXT("North-east is +X and -Y"), FNodes::GeodeticToLocation(Globe, 1e-4, 1e-4, 3.0), Expected, 0.01f);
	const FVector Origin(6378137.0, 0.0, 0.0);
	const FLandforgeSpace Sampled =
		FNodes::MakeGlobeFromPoints(Origin, Origin + FVector(0.0, 1.0, 0.0), Origin + FVector(0.0, 0.0, -1.0), Origin + FVector(1.0, 0.0, 0.0), 100.0);
	TestEqual(TEXT("From points"), FNodes::GeodeticToLocation(Sampled, 1e-4, 1e-4, 3.0), Expected, 0.01f);
	const FTransform Placed(FRotator(10.0, 70.0, 0.0), FVector(500.0, 600.0, 700.0), FVector(0.5));
	const FLandforgeSpace Moved = FNodes::MakeGlobeFromMatrix(Globe.LevelToPlanet, Placed);
	TestEqual(TEXT("From a matrix"), FNodes::GeodeticToLocation(Moved, 1e-4, 1e-4, 3.0), Placed.TransformPosition(Expected), 0.01f);

	const FLandforgeView View = Overhead();
	const FVector FarShip = FNodes::GeodeticToLocation(Globe, 2.0, 0.0, 0.0);
	const FVector FarAircraft = FNodes::GeodeticToLocation(Globe, 2.0, 0.0, 12000.0);
	TestTrue(TEXT("A ship 220 km away is hidden"), FNodes::IsBelowHorizon(Globe, View, FarShip));
	TestFalse(TEXT("An aircraft there is not"), FNodes::IsBelowHorizon(Globe, View, FarAircraft));
	TestFalse(TEXT("A flat level hides nothing"), FNodes::IsBelowHorizon(FLandforgeSpace(), View, FarShip));
	TestEqual(TEXT("The aircraft is against the sky"), FNodes::GetSkyFactor(Globe, View, FarAircraft), 1.0, 1e-9);
	TestEqual(TEXT("The origin is against the ground"), FNodes::GetSkyFactor(Globe, View, FVector::ZeroVector), 0.0, 1e-9);

	FLandforgeContact Contact = ContactAt(1, FVector(1e-4, 0.0, 0.0));
	Contact.bGeodetic = true;
	Contact.Velocity = FVector(0.0, 500.0, 0.0);
	Contact.Age = 2.0;
	ULandforgeTracker* Tracked = ULandforgeTracker::CreateTracker(nullptr);
	Tracked->SetContacts({Contact});
	TestTrue(TEXT("Updated"), Tracked->UpdateIcons(Globe, View, FLandforgeTrackerSettings()));
	TestTrue(TEXT("Carried 10 m north"), IconOf(Tracked, 1).ScreenPosition.Equals(FVector2D(555.66, 250.0), 0.01));
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLandforgeFacingTest, "Landforge.Tracker.Facing", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeFacingTest::RunTest(const FString& Parameters)
{
	using namespace Landforge::TrackerTests;
	const FLandforgeSpace Space;
	const FLandforgeView View = Overhead();
	const FVector At(0.0, -10000.0, 0.0);
	double CmPerPixel = 0.0;
	const FRotator Facing = FNodes::GetFacingRotation(Space, View, At, ELandforgeFacing::Camera, FVector::ZeroVector, CmPerPixel);
	TestEqual(TEXT("Pitch, yaw and roll"), FVector(Facing.Pitch, Facing.Yaw, Facing.Roll), FVector(45.0, 90.0, 0.0), 1e-3f);
	TestEqual(TEXT("Centimetres for a pixel"), CmPerPixel, 20.0, 1e-4);

	const TArray<FTransform> Upright =
		FNodes::GetFacingTransforms(Space, View, {At, FVector::ZeroVector}, ELandforgeFacing::Upright, FVector::ZeroVector, 50.0);
	TestEqual(TEXT("One transform for each"), Upright.Num(), 2);
	for (const FTransform& Transform : Upright)
	{
		TestEqual(TEXT("A metre covers 50 pixels, towards +Y"), Transform.TransformVector(FVector(100.0, 0.0, 0.0)), FVector(0.0, 1000.0, 0.0), 0.01f);
	}
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeContactsTest, "Landforge.Tracker.Contacts", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeContactsTest::RunTest(const FString& Parameters)
{
	using namespace Landforge::TrackerTests;
	FLandforgeContact Moving = ContactAt(-5, FVector(2000.0, 0.0, 0.0));
	Moving.bHasCourse = true;
	Moving.Course = 90.0;
	Moving.Speed = 400.0;
	Moving.Age = 1.0;
	FLandforgeContact Important = ContactAt(2, FVector(2000.0, 100.0, 0.0));
	Important.Style.LabelPriority = 1;
	FLandforgeContact Misplaced = ContactAt(4, FVector::ZeroVector);
	Misplaced.bGeodetic = true;

	ULandforgeTracker* Tracked = ULandforgeTracker::CreateTracker(nullptr);
	Tracked->SetContacts({Misplaced, Moving, Important, ContactAt(3, FVector(-90000.0, 0.0, 0.0))});
	Tracked->UpdateIcons(FLandforgeSpace(), Overhead(), FLandforgeTrackerSettings());
	TestTrue(TEXT("Carried 4 m east"), IconOf(Tracked, -5).ScreenPosition.Equals(FVector2D(620.0, 300.0), 0.01));
	TestEqual(TEXT("Pointing right"), IconOf(Tracked, -5).Angle, 90.0, 0.01);
	TestEqual(TEXT("Distance in centimetres"), IconOf(Tracked, -5).Distance, 10283.97, 0.1);
	TestTrue(TEXT("Held at the left edge"), IconOf(Tracked, 3).EdgePosition.Equals(FVector2D(24.0, 300.0), 0.01));
	TestEqual(TEXT("Its arrow points left"), IconOf(Tracked, 3).ArrowAngle, -90.0, 0.01);
	TestFalse(TEXT("A flat level has no longitude"), IconOf(Tracked, 4).bValid);
	TArray<FLandforgeIcon> Icons;
	Tracked->GetIcons(Icons);
	TestEqual(TEXT("Visible icons"), Icons.Num(), 2);

	Tracked->SetLabelBox(-5, FVector2D::ZeroVector, FVector2D(80.0, 20.0));
	Tracked->SetLabelBox(2, FVector2D::ZeroVector, FVector2D(80.0, 20.0));
	Tracked->DeclutterLabels({});
	TestTrue(TEXT("The higher priority has its label"), IconOf(Tracked, 2).bLabelFits && !IconOf(Tracked, -5).bLabelFits);
	Tracked->DeclutterLabels({FBox2D(FVector2D(0.0, 0.0), FVector2D(605.0, 600.0))});
	TestTrue(TEXT("Unless it is kept out"), !IconOf(Tracked, 2).bLabelFits && IconOf(Tracked, -5).bLabelFits);

	Tracked->RemoveContacts({4, 99});
	FLandforgeIcon Picked;
	AActor* Actor = nullptr;
	TestTrue(TEXT("Picked"), Tracked->PickIcon(FVector2D(615.0, 300.0), 20.0, Picked, Actor) && Picked.Id == -5 && !Actor);
	TestFalse(TEXT("Nothing to pick"), Tracked->PickIcon(FVector2D(100.0, 100.0), 20.0, Picked, Actor));

	Tracked->SetContacts({ContactAt(-5, FVector::ZeroVector)});
	Tracked->UpdateIcons(FLandforgeSpace(), Overhead(), FLandforgeTrackerSettings());
	TestEqual(TEXT("Set Contacts drops the others"), Tracked->GetContactCount(), 1);
	TestEqual(TEXT("Parked, it keeps its course"), IconOf(Tracked, -5).Angle, 90.0, 0.01);
	return true;
}

#endif
