/** The types that public signatures lead to. Every entry point exports them all, and a test keeps the list whole. */

export type { FileChecksum } from "../../connectors/files/checksums.ts";
export type { DiscoverOptions } from "../../connectors/files/discover.ts";
export type { FileSourceOptions } from "../../connectors/files/file-source.ts";
export type { ClientOptions, HttpClient, HttpOptions } from "../../connectors/http/client.ts";
export type { HttpError, Traits } from "../../connectors/http/errors.ts";
export type {
  HttpResponse,
  PostOptions,
  RequestOptions,
  Validators,
} from "../../connectors/http/messages.ts";
export type { TransportOptions } from "../../connectors/http/transport.ts";
export type { Batch, LocalIo, Source, WebIo } from "../../connectors/source.ts";
export type { DocumentRow, PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
export type { StoredDocument } from "../../connectors/store/documents/documents.ts";
export type { InputFile } from "../../connectors/store/input-files.ts";
export type { HitCount } from "../../connectors/store/labels/hit-counts.ts";
export type { LabelSource, StoredEvidence } from "../../connectors/store/labels/labels.ts";
export type { QueueSizes } from "../../connectors/store/monitoring/fetch-queue.ts";
export type { Outcome, Run } from "../../connectors/store/runs.ts";
export type { Save, Sink, SinkOptions } from "../../connectors/store/sink.ts";
export type { Store } from "../../connectors/store/store.ts";
export type { Table } from "../../connectors/tables/read.ts";
export type { OpenTable, TableHeader } from "../../connectors/tables/table.ts";
export type { Calibration, Estimate, Step } from "../../models/evaluation/calibration.ts";
export type { Metrics } from "../../models/evaluation/metrics.ts";
export type { Contribution } from "../../models/learners/contribution.ts";
export type { ImpactCell } from "../../models/learners/impact.ts";
export type {
  Fit,
  Fitting,
  HeldOut,
  Learner,
  ParallelWork,
  Runner,
  TrainingSet,
} from "../../models/learners/learner.ts";
export type { Ranker } from "../../models/learners/ranker.ts";
export type { DualSvm } from "../../models/learners/rocchio-svm/text-svm.ts";
export type { TwoStep } from "../../models/learners/rocchio-svm/two-step.ts";
export type { LogisticFit, LogisticOptions, LogisticProblem } from "../../models/solvers/logistic.ts";
export type { Random } from "../../models/solvers/random.ts";
export type { Ridge, RidgeProblem, ScaledBlock } from "../../models/solvers/ridge.ts";
export type { SvmOptions, SvmProblem } from "../../models/solvers/svm.ts";
export type { Coefficient } from "../../models/statistics/glm.ts";
export type { GradedResponse, RaterCurve, Ratings } from "../../models/statistics/graded-response.ts";
export type { Level } from "../../models/statistics/krippendorff.ts";
export type { Interval } from "../../models/statistics/summaries.ts";
export type { Alias } from "../../transforms/citations/aliases.ts";
export type { CitationFinder, TextContext } from "../../transforms/citations/finder.ts";
export type { Mention } from "../../transforms/citations/mention.ts";
export type { Description, TemporaryKind } from "../../transforms/digest/description.ts";
export type { ActTopics } from "../../transforms/features/act-topics.ts";
export type { CategoryColumn } from "../../transforms/features/categories.ts";
export type { ClusterRule } from "../../transforms/features/departments.ts";
export type { EncodedRows, Encoder, EncoderSettings, Encoding } from "../../transforms/features/encoder.ts";
export type {
  Feature,
  FeatureContext,
  FeatureValue,
  FeatureValues,
  ReferenceTables,
} from "../../transforms/features/feature.ts";
export type { Assignment, Decision, Firm, Listing } from "../../transforms/firms/firm-ids.ts";
export type { Grade, GradeEvidence } from "../../transforms/grades/grades.ts";
export type {
  Block,
  Design,
  FeatureSet,
  SparseMatrix,
  WordBlock,
  Wording,
} from "../../transforms/matrix/sparse.ts";
export type { ProvisionNode } from "../../transforms/provisions/provision.ts";
export type { CorpusColumns } from "../../transforms/records/corpus-columns.ts";
export type {
  Act,
  Affected,
  Facts,
  ImpactAssessment,
  KnownFacts,
  Stage,
} from "../../transforms/records/facts.ts";
export type { CatalogueRow, CorpusRow, RowKind } from "../../transforms/records/json-rows.ts";
export type { Change, Failure, Ledger } from "../../transforms/records/ledger.ts";
export type { Reading, Sourced, SourcedReading } from "../../transforms/records/readings.ts";
export type {
  CorpusRecord,
  Document,
  Evidence,
  Features,
  Form,
  InstrumentRecord,
  Lemmas,
  LemmatisedDocument,
  SourceRecord,
  View,
} from "../../transforms/records/records.ts";
export type { Versions } from "../../transforms/records/versions.ts";
export type { Column } from "../../transforms/tables/layout.ts";
export type { Sheet, TableOptions, TableRow } from "../../transforms/tables/rows.ts";
export type { SheetLeftOut } from "../../transforms/tables/sheets.ts";
export type { Passages, TermChoice, Texts, Vocabulary } from "../../transforms/text/ngrams.ts";
export type { Site } from "../../transforms/web/sites.ts";
export type { Rows } from "../ingest/ingest-rows.ts";
export type { DocumentSource } from "../ingest/sources.ts";
export type { DocumentsOptions } from "../ingest/stored-documents.ts";
export type { Retraining } from "../learning/retrain.ts";
export type { Method, TrainOptions, TrainSettings } from "../learning/settings.ts";
export type { CollectionStatus } from "../query/status.ts";
export type { CollectionOptions, JobOptions, RunDescription } from "../runtime/job.ts";
export type { Parts } from "../runtime/parts.ts";
export type { Reporter } from "../runtime/reporter.ts";
