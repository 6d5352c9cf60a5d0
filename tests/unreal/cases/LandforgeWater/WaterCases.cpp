#include "../LandforgeEditor/EditorCases.h"

#include "ProceduralMeshComponent.h"
#include "WaterBodyOceanActor.h"
#include "WaterBodyRiverActor.h"
#include "WaterZoneActor.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FWaterBodiesCase, "Landforge.Water.Bodies", EditorCase)
bool FWaterBodiesCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true, true);
	AWaterZone* Pond = World->SpawnActor<AWaterZone>();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	Recipe->Settings.Sketch.Rivers.AddDefaulted_GetRef().PointsM = {{3600, 900}, {3200, 1200}, {2800, 1500}};
	const FLandforgeEditorResult Result = ULandforgeEditorLibrary::BakeLandscape(Recipe, {}, {});
	const TArray<AWaterBody*> Bodies = ActorsOf<AWaterBody>(World);
	if (!TestTrue(Result.Message, Result.bSucceeded && !ActorsOf<AWaterBodyRiver>(World).IsEmpty()))
		return false;
	const TArray<ALandforgeFeature*> Features = ULandforgeEditorLibrary::GetFeatures(Result.Landscape);
	TestEqual(u"a body to a feature", Bodies.Num(), Features.Num());
	const USplineComponent* Spline = Bodies[0]->GetWaterSpline();
	const auto Mouth = [](const USplineComponent* Of)
	{ return Of->GetLocationAtSplinePoint(Of->GetNumberOfSplinePoints() - 1, ESplineCoordinateSpace::World); };
	TestEqual(u"a river's mouth", Mouth(Spline), Mouth(Features[0]->Spline));
	TestEqual(
		u"its width there", Bodies[0]->GetWaterBodyComponent()->GetWaterSplineMetadata()->RiverWidth.Points.Last().OutVal, Features[0]->Info.WidthsCm.Last());
	TestTrue(u"the simple surface gives way", Features[0]->Surface->StandInSection.Vertices.IsEmpty());
	TestEqual(u"the ocean", ActorsOf<AWaterBodyOcean>(World)[0]->GetActorLocation(), FVector(252000, 126000, 0));
	const TArray<AWaterZone*> Zones = ActorsOf<AWaterZone>(World);
	TestTrue(u"a zone over the map, and the level's own untouched",
		Zones.Num() == 2 && Zones.Last()->GetZoneExtent().Equals({504000, 252000}, 1) && Pond->StandInModifications == 0);

	Bodies[0]->StandInLoaded = false;
	World->GetWorldPartition()->StandInCanLoad = false;
	Refuses(*this, ULandforgeEditorLibrary::BakeLandscape(Recipe, {}, {}), u"could not be loaded");
	World->GetWorldPartition()->StandInCanLoad = true;
	Result.Landscape->SetActorRotation(FRotator(0, 90, 0));
	ULandforgeEditorLibrary::BakeLandscape(Recipe, {}, {});
	TestTrue(u"the zone follows the landscape", ActorsOf<AWaterZone>(World) == Zones && Zones.Last()->GetZoneExtent().Equals({252000, 504000}, 1));
	TestTrue(u"a second bake updates them in place", ActorsOf<AWaterBody>(World) == Bodies);
	FLandforgeLandscapeOptions Dry;
	Dry.bPlaceWater = false;
	ULandforgeEditorLibrary::BakeLandscape(Recipe, Dry, {});
	return TestTrue(u"they go with their features", ActorsOf<AWaterBody>(World).IsEmpty());
}
