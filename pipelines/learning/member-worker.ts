import { workerData } from "piscina";
import { fitMember, type Member } from "../../models/learners/rocchio-svm/iterated-svm.ts";

export default function fitNumberedMember(member: number): Member {
  return fitMember(workerData, member);
}
