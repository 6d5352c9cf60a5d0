// Line traces against procedural meshes. As in the engine, a triangle blocks only from its front.

#include "../../ProceduralMeshComponent/ProceduralMeshComponent.h"
#include "Engine/HitResult.h"
#include "Engine/World.h"

bool UWorld::LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End, ECollisionChannel, const FCollisionQueryParams& Query) const
{
	++StandInTraces;
	double Nearest = 2;
	for (UObject* Object : StandIn::Objects())
	{
		const UProceduralMeshComponent* Mesh = Cast<UProceduralMeshComponent>(Object);
		if (!IsValid(Mesh) || Mesh->GetWorld() != this || !Mesh->IsRegistered() || !Mesh->StandInSection.bCollision || Mesh->StandInCooking)
			continue;
		if (Mesh->GetCollisionEnabled() == ECollisionEnabled::NoCollision || Query.StandInIgnored.Contains(Mesh->GetOwner()))
			continue;
		const FTransform Transform = Mesh->GetComponentTransform();
		const FVector From = Transform.InverseTransformPosition(Start), Along = Transform.InverseTransformPosition(End) - From;
		const StandIn::FMeshSection& Section = Mesh->StandInSection;
		for (int32 First = 0; First < Section.Triangles.Num(); First += 3)
		{
			const auto Corner = [&](int32 Index) { return Section.Vertices[Section.Triangles[First + Index]] - From; };
			const FVector A = Corner(0), B = Corner(1), C = Corner(2);
			const auto Passes = [&](const FVector& P, const FVector& Q) { return FVector::DotProduct(FVector::CrossProduct(P, Q), Along) >= 0; };
			if (!Passes(A, B) || !Passes(B, C) || !Passes(C, A))
				continue;
			const FVector Front = FVector::CrossProduct(C - A, B - A);
			const double Fraction = FVector::DotProduct(A, Front) / FVector::DotProduct(Along, Front);
			if (Fraction >= 0 && Fraction < Nearest)
				Nearest = Fraction;
		}
	}
	if (Nearest <= 1)
		OutHit.ImpactPoint = Start + (End - Start) * Nearest;
	return Nearest <= 1;
}
