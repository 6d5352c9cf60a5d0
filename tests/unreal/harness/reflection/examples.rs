//! A header that keeps every rule, and for each rule an edit that breaks that one alone.

use anyhow::{Result, ensure};

use super::{Header, faults};

const GOOD: &str = r#"
#include "CoreMinimal.h"
#include "Good.generated.h"
UENUM(BlueprintType) enum class ELandforgeKind : uint8 { One };
USTRUCT(BlueprintType) struct FLandforgePair {
    GENERATED_BODY()
    UPROPERTY(BlueprintReadOnly, Category = "A") FVector Place = FVector::ZeroVector;
    /*struct*/
};
UCLASS() class LANDFORGE_API ULandforgeThing : public UObject {
    GENERATED_BODY() public:
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "B") int32 Count;
    UPROPERTY() TObjectPtr<UTexture> Texture;
    UFUNCTION(BlueprintPure, Category = "C") FLandforgePair Find(const TArray<float>& Values, float Scale = 1.0f) const;
    /*class*/
};
/*file*/
"#;

/// A rule, then the text to replace and its replacement.
const EDITS: [[&str; 3]; 27] = [
    ["the generated header is the last include", "UENUM", "#include \"Late.h\"\nUENUM"],
    ["names are unique without their prefix", "ELandforgeKind", "ELandforgeThing"],
    ["names hold Landforge, so that none is the engine's", "ELandforgeKind", "EKind"],
    ["the prefix fits the type", "public UObject", "public AActor"],
    ["the type has GENERATED_BODY", "GENERATED_BODY() public:", "public:"],
    ["the type is in no namespace", "/*file*/", "namespace N { UENUM() enum class ELandforgeInner { One }; }"],
    ["a Blueprint enum is uint8", ": uint8", ": int32"],
    ["a public class is exported", "LANDFORGE_API ", ""],
    ["what is shown has a Category", ", Category = \"B\"", ""],
    ["Blueprints get only uint8, int32 and int64", "int32 Count", "uint16 Count"],
    ["what Blueprints get is a BlueprintType", "USTRUCT(BlueprintType)", "USTRUCT()"],
    ["only the editor's own #if surrounds it", "/*class*/", "\n#if WITH_EDITOR\nUPROPERTY() int32 More;\n#endif\n"],
    ["containers are not nested", "int32 Count", "TMap<FName, TArray<int32>> Count"],
    ["there is no pointer to a struct", "FLandforgePair Find", "FLandforgePair* Find"],
    ["its types are not aliases", "int32 Count", "size_t Count"],
    ["a struct's property is initialised", " = FVector::ZeroVector", ""],
    ["a member is a TObjectPtr", "TObjectPtr<UTexture>", "UTexture*"],
    ["Blueprints get no private member", " public:", ""],
    [
        "Blueprints get no editor-only member of a struct",
        "/*struct*/",
        "\n#if WITH_EDITORONLY_DATA\nUPROPERTY(BlueprintReadOnly, Category = \"A\") FName Name;\n#endif\n",
    ],
    ["a function takes and gives no TObjectPtr", "const TArray<float>&", "TObjectPtr<UTexture>"],
    ["a struct has no UFUNCTION", "/*struct*/", "UFUNCTION() void Act();"],
    ["a UFUNCTION is not overloaded", "/*class*/", "UFUNCTION() void Find();"],
    ["a library's function is static", "public UObject", "public UBlueprintFunctionLibrary"],
    ["a pure function has an output", "FLandforgePair Find", "void Find"],
    [
        "a mutable reference that is read is marked UPARAM(ref)",
        "const TArray<float>& Values",
        "TArray<float>& InValues",
    ],
    ["a default is a literal or a simple constant", "float Scale = 1.0f", "FLandforgePair Pair = FLandforgePair()"],
    ["no parameter has a property's name", "float Scale", "float count"],
];

fn broken_rules(texts: &[&str]) -> Vec<&'static str> {
    let headers: Vec<_> = texts.iter().map(|text| Header::parse("Public/Good.h", text)).collect();
    let mut rules: Vec<_> = faults(&headers).iter().map(|fault| fault.rule).collect();
    rules.dedup();
    rules
}

pub fn each_rule_fails_its_example() -> Result<()> {
    ensure!(broken_rules(&[GOOD]).is_empty(), "the good header breaks {:?}", broken_rules(&[GOOD]));
    for [rule, old, new] in EDITS {
        let broken = broken_rules(&[&GOOD.replace(old, new)]);
        ensure!(broken == [rule], "the example for {rule:?} breaks {broken:?}");
    }
    ensure!(broken_rules(&[GOOD, &GOOD.replace("Landforge", "LandforgeOther")]) == ["header names are unique"]);
    Ok(())
}
