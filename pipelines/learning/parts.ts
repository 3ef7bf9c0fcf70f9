import type { Store } from "../../connectors/store/store.ts";
import type { Learner } from "../../models/learners/learner.ts";
import type { Feature } from "../../transforms/features/feature.ts";
import { userPartsOf } from "../runtime/parts.ts";

export interface LearningParts {
  learners?: readonly Learner[];
  features?: readonly Feature[];
}

export function partsOf(store: Store): LearningParts {
  return userPartsOf(store) as LearningParts;
}
